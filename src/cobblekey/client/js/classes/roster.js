/** The dashboard's list of pupils, and what the teacher can do about each. */

import { find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, closeDialog, confirm, openDialog } from "../table/dialog.js";

/** @import { Teacher } from "./dashboard.js" */

/** @typedef {{pupil: number, name: string, present: boolean, claimable: boolean, answered: number | null}} Pupil */

/** @param {Teacher} teacher */
export function showRoll(teacher) {
  const { locked, task } = teacher.board;
  /** @type {Pupil[]} */
  const pupils = [...teacher.board.pupils].sort((a, b) => a.name.localeCompare(b.name));
  const here = pupils.filter(({ present }) => present).length;

  /** @param {Pupil} one */
  function chip(one) {
    const state = one.claimable ? "claimable" : one.present ? "present" : "absent";
    const detail =
      task && one.present ? `${one.answered}/${task.count}` : say(`classes.roll.${state}`);
    const marks = { type: "button", class: `pupil pupil--${state}`, "data-key": one.pupil };
    return h(
      "button",
      { ...marks, onclick: () => openPupil(teacher, one) },
      h("bdi", null, one.name),
      h("small", null, state === "present" && icon("check"), detail),
    );
  }

  const lock = () => teacher.order("/lock", { locked: !locked });
  patch(
    find("#pupils"),
    h("h2", null, say("classes.roll.heading", { here, count: pupils.length })),
    pupils.length === 0 && h("p", { class: "muted" }, say("classes.roll.nobody")),
    h("div", { class: "chips" }, pupils.map(chip)),
    h(
      "div",
      { class: "buttons" },
      button(say(locked ? "classes.roll.unlock" : "classes.roll.lock"), lock, { icon: "lock" }),
      here < pupils.length &&
        button(say("classes.roll.readmit"), () => teacher.order("/readmit", {}), { icon: "users" }),
    ),
    pupils.some(({ claimable }) => claimable) && h("small", null, say("classes.roll.readmit_help")),
  );
}

/**
 * @param {Teacher} teacher
 * @param {Pupil} pupil
 */
function openPupil(teacher, { pupil, name }) {
  /** @type {(route: string, body: unknown) => unknown} */
  const order = (route, body) => {
    closeDialog();
    return teacher.order(route, body);
  };
  const field = h("input", {
    id: "rename",
    class: "field",
    value: name,
    required: true,
    maxlength: 40,
  });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    order(`/pupils/${pupil}/rename`, { name: field.value });
  };
  const remove = () =>
    confirm(
      say("classes.roll.remove_title", { name }),
      h("p", null, say("classes.roll.remove_help")),
      {
        no: say("cards.cancel"),
        yes: say("table.people.remove"),
        action: () => order(`/pupils/${pupil}/remove`, {}),
      },
    );
  openDialog(
    "pupil",
    name,
    h(
      "form",
      { class: "sit-down", onsubmit },
      h("label", { for: "rename" }, say("site.nickname_short")),
      field,
      h("button", { class: "button button--main" }, say("classes.roll.rename")),
    ),
    h(
      "div",
      { class: "dialog__buttons" },
      button(say("classes.roll.readmit_one"), () => order("/readmit", { pupil })),
      button(say("table.people.remove"), remove),
    ),
  );
}
