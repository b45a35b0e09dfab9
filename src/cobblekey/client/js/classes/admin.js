/** Looking after a class between lessons: its secret link, slips, and deleting it. */

import { request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button, confirm, openDialog } from "../table/dialog.js";
import { hold } from "./keys.js";

/** @import { Teacher } from "./dashboard.js" */

/** @param {Teacher} teacher */
export function showKeeping(teacher) {
  const { api, board } = teacher;

  function showLink() {
    const value = `${location.origin}/teach/${api.code}#key=${api.token}`;
    const title = say("classes.keep.link");
    const field = h("input", { class: "field", readonly: true, value, "aria-label": title });
    field.onfocus = () => field.select();
    openDialog("secret", title, h("p", null, say("classes.keep.link_help")), field);
  }

  async function printSlips() {
    const { slips } = await api.ask("/slips", {});
    /** @param {{name: string, slip: string}} one */
    const paper = ({ name, slip }) =>
      h(
        "div",
        { class: "slip" },
        h("bdi", null, name),
        h("p", null, say("classes.keep.class_code"), " ", h("code", null, api.code)),
        h("p", null, say("classes.pupil.slip"), " ", h("code", null, slip)),
      );
    fill(find("#slips"), slips.map(paper));
    print();
  }

  async function erase() {
    await request("DELETE", api.path, { token: api.token });
    hold("teacher", api.code, undefined);
    location.assign("/teach");
  }

  /** @type {(key: string, action: () => unknown) => HTMLElement} */
  const careful = (key, action) =>
    button(say(`classes.keep.${key}`), () =>
      confirm(say(`classes.keep.${key}`), h("p", null, say(`classes.keep.${key}_help`, board)), {
        no: say("cards.cancel"),
        yes: say(`classes.keep.${key}`),
        action,
      }),
    );
  fill(
    find("#keeping"),
    h("h2", null, say("classes.keep.heading")),
    h(
      "div",
      { class: "buttons" },
      button(say("classes.keep.link"), showLink, { icon: "key" }),
      careful("slips", () => teacher.attempt(printSlips)),
      careful("lesson", () => teacher.order("/orders", { order: "lesson" })),
      careful("delete", () => teacher.attempt(erase)),
    ),
  );
}
