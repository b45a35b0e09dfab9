/** On a pupil's page: bringing in the progress file that they saved at home. */

import { BadProgressFile, readProgressFile } from "../learn/progress-file.js";
import { request } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { errorMessage, withErrorsIn } from "../lib/errors.js";
import { LOCALE, say } from "../lib/i18n.js";
import { button, closeDialog, openDialog } from "../table/dialog.js";
import { classAuth } from "./credentials.js";
import { starRow } from "./star-row.js";

/** @import { CourseProgress } from "../learn/course-progress.js" */
/** @import { AddedUnit, PupilStatus } from "../lib/schema.js" */

/** @typedef {() => Promise<void>} Refresh */

/** It stands outside the panels, which are drawn again while the pupil is picking a file. */
const picker = h("input", { id: "home-file", type: "file", accept: ".json,application/json" });
picker.hidden = true;
document.body.append(picker);

const titleOf = (/** @type {string} */ unit) => say(`course.${unit}.title`);

/** @param {...import("../lib/dom.js").Child} content */
const show = (...content) => openDialog("from-home", say("at_home.file.heading"), content);

/**
 * @param {PupilStatus} status
 * @param {Refresh} refresh
 */
export function fromHomePanel(status, refresh) {
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) await open(file, status, refresh);
    // Otherwise picking the same file again would fire no event.
    picker.value = "";
  };
  return h(
    "section",
    { id: "from-home", class: "panel box", "data-key": "from-home" },
    h("h2", null, say("at_home.file.heading")),
    h("p", null, say("at_home.file.about")),
    button(say("at_home.file.pick"), () => picker.click(), { icon: "upload" }),
  );
}

/**
 * @param {File} file
 * @param {PupilStatus} status
 * @param {Refresh} refresh
 */
async function open(file, status, refresh) {
  try {
    askWhichAreOwn(await readProgressFile(file), status, refresh);
  } catch (error) {
    if (!(error instanceof BadProgressFile)) throw error;
    show(
      errorMessage(error),
      button(say("at_home.file.another"), () => picker.click()),
    );
  }
}

/**
 * A file holds the work of everyone who used that browser, so the pupil says which is theirs.
 * @param {CourseProgress} progress
 * @param {PupilStatus} status
 * @param {Refresh} refresh
 */
function askWhichAreOwn(progress, { name, units: course }, refresh) {
  // The token is taken now, so that the work cannot go to whoever signs in next in another tab.
  const auth = classAuth("pupil");
  const inFile = Object.keys(progress.stars);
  const units = course.map(({ unit }) => unit).filter((unit) => inFile.includes(unit));
  const count = inFile.length - units.length;
  const unknown = count > 0 && h("p", { class: "problem" }, say("at_home.file.unknown", { count }));
  if (units.length === 0) return show(unknown || h("p", null, say("at_home.file.empty")));

  const ticks = units.map((value) => h("input", { type: "checkbox", value, checked: true }));
  const problem = h("p", { class: "problem", role: "alert" });
  const add = h("button", { class: "button button--main" }, say("at_home.file.add"));
  async function send() {
    const body = partOf(
      progress,
      ticks.flatMap((tick) => (tick.checked ? tick.value : [])),
    );
    const { added } = await request("POST", "/api/classes/{code}/me/course/from-home", {
      ...auth,
      body,
      slow: true,
    });
    showAdded(added);
    await refresh();
  }
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    add.disabled = true;
    await withErrorsIn(problem, send);
    add.disabled = false;
  }
  const onchange = () => add.toggleAttribute("disabled", !ticks.some((tick) => tick.checked));
  const rows = units.map((unit, at) => h("label", null, ticks[at], unitLine(unit, progress)));
  const question = say("at_home.file.which", { name });
  show(
    h(
      "form",
      { class: "from-home", onsubmit, onchange },
      h("p", null, question),
      h("div", { class: "chips", role: "group", "aria-label": question }, rows),
      unknown,
      problem,
      add,
    ),
  );
}

/**
 * @param {string} unit
 * @param {CourseProgress} progress
 */
function unitLine(unit, { stars, finished }) {
  const at = finished?.[unit]?.at;
  const day = new Date(at ?? 0).toLocaleDateString(LOCALE, { day: "numeric", month: "short" });
  const note = say(at === undefined ? "at_home.file.unfinished" : "at_home.file.finished", { day });
  return [
    h("span", null, h("b", null, titleOf(unit)), h("small", null, note)),
    starRow(stars[unit]),
  ];
}

/**
 * The class sorts the cards by unit for itself.
 * @param {CourseProgress} progress
 * @param {string[]} units
 */
function partOf({ stars, finished = {}, missed, solved }, units) {
  const ended = units.filter((unit) => unit in finished);
  return {
    stars: Object.fromEntries(units.map((unit) => [unit, stars[unit]])),
    finished: Object.fromEntries(
      ended.map((unit) => [unit, { at: finished[unit].at, check_up: finished[unit].check_up }]),
    ),
    missed,
    solved,
  };
}

/** @param {AddedUnit[]} added */
function showAdded(added) {
  /** @type {(key: string, some: AddedUnit[], mark?: string) => HTMLElement | false} */
  const line = (key, some, mark) =>
    some.length > 0 &&
    h(
      "p",
      null,
      mark && [icon(mark), " "],
      say(`at_home.added.${key}`, { units: some.map(({ unit }) => titleOf(unit)).join(" · ") }),
    );
  show(
    h(
      "div",
      { class: "from-home", role: "status" },
      added.length === 0 && h("p", null, say("at_home.added.nothing")),
      line(
        "done",
        added.filter(({ finished }) => finished),
        "check",
      ),
      line(
        "stars",
        added.filter(({ finished }) => !finished),
      ),
      line(
        "unread",
        added.filter(({ unread }) => unread),
      ),
    ),
    button(say("homework.pupil.back"), closeDialog, { kind: "main" }),
  );
}
