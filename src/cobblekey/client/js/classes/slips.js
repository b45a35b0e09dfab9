/** Making and printing slips. Each has the code that lets one pupil in on any device. */

import { request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button, closeDialog, openDialog } from "../table/dialog.js";

/** @import { TeacherPage } from "./dashboard.js" */
/** @import { Slip } from "../lib/schema.js" */

/**
 * Ask whose slips to make, since a new slip ends the old one.
 * @param {TeacherPage} page
 */
export function offerSlips(page) {
  const { pupils } = page.dashboard;
  const title = say("slips.print");
  const without = pupils.filter(({ has_slip }) => !has_slip).map(({ pupil }) => pupil);
  const someHave = without.length < pupils.length;
  const label = someHave ? say("slips.only_new", { count: without.length }) : title;
  return openDialog(
    "slips",
    title,
    h("p", null, say("slips.about"), " ", someHave && say("slips.replaces")),
    h(
      "div",
      { class: "dialog__buttons" },
      someHave && button(say("slips.everyone"), () => printSlips(page, null)),
      without.length > 0 && button(label, () => printSlips(page, without), { kind: "main" }),
    ),
  );
}

/**
 * @param {TeacherPage} page
 * @param {number[] | null} pupils Null for all.
 */
export function printSlips(page, pupils) {
  closeDialog();
  return page.withErrors(async () => {
    const options = { ...page.auth(), body: { pupils } };
    const { slips } = await request("POST", "/api/classes/{code}/slips", options);
    const papers = slips.map((slip) => paper(page.dashboard, slip));
    fill(find("#slips"), papers);
    // The server keeps only hashes, so a jammed printer needs another try from this page.
    const [first] = slips;
    openDialog(
      "slips",
      say("slips.ready", { count: slips.length }),
      slips.length === 1 && h("p", null, h("bdi", null, first.name), " ", spaced(first.slip)),
      h("p", null, say("slips.only_now")),
      h(
        "div",
        { class: "dialog__buttons" },
        button(say("slips.again"), () => print()),
        button(say("slips.done"), closeDialog, { kind: "main" }),
      ),
    );
    print();
  });
}

/**
 * It gives no address, since the laptop's may have changed by the lesson.
 * @param {TeacherPage["dashboard"]} dashboard
 * @param {Slip} slip
 */
function paper({ code, name: className }, { name, slip }) {
  return h(
    "div",
    { class: "slip" },
    h("p", { class: "slip__head" }, h("bdi", null, name), h("small", null, className)),
    h(
      "ol",
      null,
      h("li", null, say("slips.open")),
      h("li", null, say("slips.class_code"), " ", spaced(code)),
      h("li", null, say("slips.slip_code"), " ", spaced(slip)),
    ),
    h("small", null, say("slips.keep")),
  );
}

/** @param {string} code */
function spaced(code) {
  return h("code", null, `${code.slice(0, 4)} ${code.slice(4)}`);
}
