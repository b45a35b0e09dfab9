/** The dialog in which the teacher sets an assignment, or changes its day and pupils. */

import { randomKey, request } from "../../lib/api.js";
import { find, h } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { closeDialog, openDialog } from "../../table/dialog.js";
import { classAuth, pageClassCode } from "../credentials.js";
import { groupName } from "../groups/names.js";
import { titleOf } from "./words.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { HomeworkPupil, HomeworkTerms, SetHomework } from "../../lib/schema.js" */

const KINDS = /** @type {const} */ (["unit", "puzzles", "writing", "check-up"]);
const UNITS = find("#assignments").dataset.units?.split(" ") ?? [];
const MAX_COUNT = 30;
const DAYS_TO_DO_IT = 7;

/** @type {(key: string, control: HTMLElement) => HTMLElement} */
const labelled = (key, control) => h("label", null, say(`homework.form.${key}`), control);

/** @param {(string | number)[][]} choices Each is a value and its label. */
const menu = (choices) =>
  h(
    "select",
    { class: "field" },
    choices.map(([value, label]) => h("option", { value }, label)),
  );

/** @param {number} days */
function dayFromNow(days) {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() + days);
  return new Date(day).toISOString().slice(0, 10);
}

/**
 * @param {HomeworkPupil[]} pupils
 * @param {SetHomework} [before]
 */
function termsFields(pupils, before) {
  const value = before?.due ?? dayFromNow(DAYS_TO_DO_IT);
  const due = h("input", { class: "field", type: "date", required: true, value });
  const groups = new Set([...pupils, before].flatMap((one) => one?.group ?? []));
  const who = menu([
    ["class", say("homework.for.class")],
    ...[...groups].sort().map((group) => [group, groupName(group)]),
    ["pupils", say("homework.form.chosen")],
  ]);
  const wasChosen = before !== undefined && !before.whole_class && before.group === null;
  who.value = wasChosen ? "pupils" : String(before?.group ?? "class");
  const ticks = pupils.map(({ pupil }) =>
    h("input", {
      type: "checkbox",
      value: pupil,
      checked: wasChosen && before.pupils.some((one) => one.pupil === pupil),
    }),
  );
  const names = h(
    "div",
    { class: "chips", role: "group", "aria-label": say("homework.form.chosen") },
    pupils.map(({ name }, at) => h("label", null, ticks[at], h("bdi", null, name))),
  );
  const showNames = () => names.toggleAttribute("hidden", who.value !== "pupils");
  who.onchange = showNames;
  showNames();
  return {
    fields: [labelled("due", due), labelled("who", who)],
    names,
    /** @returns {HomeworkTerms} */
    read: () => ({
      due: due.value,
      // The clocks may change before then, so it is the offset on that night.
      utc_offset: -new Date(`${due.value}T23:59`).getTimezoneOffset(),
      group: ["class", "pupils"].includes(who.value) ? null : Number(who.value),
      pupils: names.hidden ? null : ticks.filter((one) => one.checked).map((one) => +one.value),
    }),
  };
}

/**
 * @param {string} title
 * @param {Child} content
 * @param {() => Promise<unknown>} save
 * @param {() => unknown} onSaved
 */
function openForm(title, content, save, onSaved) {
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    withErrorsIn(problem, () => save().then(closeDialog).then(onSaved));
  }
  const send = h("button", { class: "button button--main" }, say("homework.form.save"));
  const form = h("form", { class: "class-page", onsubmit }, content, problem, send);
  openDialog("homework", title, form);
}

/**
 * @param {HomeworkPupil[]} pupils
 * @param {string | undefined} lastUnit
 * @param {() => unknown} onSaved
 */
export function openNewHomework(pupils, lastUnit, onSaved) {
  // The id is chosen now, so that sending the form twice sets one assignment.
  const id = randomKey();
  const kind = menu(KINDS.map((one) => [one, say(`homework.kind.${one}`)]));
  const unit = menu(UNITS.map((one, at) => [one, `${at + 1}. ${say(`course.${one}.title`)}`]));
  unit.value = lastUnit ?? UNITS[0];
  const limits = { type: "number", required: true, min: 1, max: MAX_COUNT };
  const count = h("input", { class: "field", value: 6, ...limits });
  const level = menu([1, 2, 3].map((one) => [one, one]));
  const [countField, levelField] = [labelled("count", count), labelled("level", level)];
  function showFields() {
    count.disabled = !["puzzles", "writing"].includes(kind.value);
    countField.hidden = count.disabled;
    levelField.hidden = kind.value !== "puzzles";
  }
  kind.onchange = showFields;
  showFields();
  const terms = termsFields(pupils);
  const what = [labelled("kind", kind), labelled("unit", unit), countField, levelField];
  function save() {
    const body = {
      id,
      kind: KINDS[kind.selectedIndex],
      unit: unit.value,
      count: count.disabled ? 1 : Number(count.value),
      level: Number(level.value),
      ...terms.read(),
    };
    return request("POST", "/api/classes/{code}/homework", {
      ...classAuth("teacher"),
      body,
      slow: true,
    });
  }
  const content = [h("div", { class: "fields" }, what, terms.fields), terms.names];
  openForm(say("homework.set"), content, save, onSaved);
}

/**
 * @param {HomeworkPupil[]} pupils
 * @param {SetHomework} assignment
 * @param {() => unknown} onSaved
 */
export function openChange(pupils, assignment, onSaved) {
  const terms = termsFields(pupils, assignment);
  const save = () =>
    request("POST", "/api/classes/{code}/homework/{id}", {
      ...classAuth("teacher"),
      params: { code: pageClassCode(), id: assignment.id },
      body: terms.read(),
    });
  const content = [h("div", { class: "fields" }, terms.fields), terms.names];
  openForm(titleOf(assignment), content, save, onSaved);
}
