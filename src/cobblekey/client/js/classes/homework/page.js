/** The teacher's page for homework: each assignment, and who is done, has started or is missing. */

import { request } from "../../lib/api.js";
import { find, h } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { patch } from "../../lib/patch.js";
import { button, confirm } from "../../table/dialog.js";
import { atHomeMark, sameFileMark } from "../at-home-marks.js";
import { classAuth, pageClassCode } from "../credentials.js";
import { groupName } from "../groups/names.js";
import { pollWithErrorsIn } from "../polling.js";
import { starRow } from "../star-row.js";
import { openChange, openNewHomework } from "./form.js";
import { openUnitLink } from "./unit-link.js";
import { dueWords, titleOf } from "./words.js";

/** @import { ClassHomework, HomeworkPupil, PupilHomework, SetHomework } from "../../lib/schema.js" */

const STATUSES = /** @type {const} */ (["not_started", "started", "done"]);
const problem = find("#problem");
let page = 0;
let latestRequest = 0;

/** @param {number} [wanted] */
function show(wanted = page) {
  page = wanted;
  return withErrorsIn(problem, load);
}

async function load() {
  const thisRequest = ++latestRequest;
  const options = { ...classAuth("teacher"), query: { page } };
  const homework = await request("GET", "/api/classes/{code}/homework", options);
  if (thisRequest !== latestRequest) return;
  if (page > 0 && page >= homework.pages) return show(0);
  draw(homework);
}

/** @param {ClassHomework} homework */
function draw({ assignments, pages, pupils, unit }) {
  find("#set-homework").onclick = () =>
    openNewHomework(pupils, unit ?? assignments[0]?.unit, () => show(0));
  find("#homework-head").hidden = false;
  patch(
    find("#assignments"),
    pages === 0 && h("p", { class: "muted" }, say("homework.none")),
    assignments.map((one) => assignmentBox(one, pupils)),
    h(
      "div",
      { class: "buttons" },
      page > 0 && button(say("homework.later"), () => show(page - 1)),
      page + 1 < pages && button(say("homework.earlier"), () => show(page + 1)),
    ),
  );
}

/**
 * @param {SetHomework} assignment
 * @param {HomeworkPupil[]} pupils
 */
function assignmentBox(assignment, pupils) {
  const names = new Map(pupils.map(({ pupil, name }) => [pupil, name]));
  const rows = STATUSES.map((status) => {
    const found = assignment.pupils.filter((one) => one.status === status);
    const label = status === "not_started" && assignment.overdue ? "missing" : status;
    const items = found.map((one) =>
      h(
        "li",
        { "data-key": one.pupil },
        h("bdi", null, names.get(one.pupil)),
        detailOf(one, assignment),
        one.at_home && [atHomeMark("done"), sameFileMark(one.same_file)],
        one.late && label !== "missing" && h("b", null, say("homework.status.late")),
      ),
    );
    return (
      found.length > 0 &&
      h(
        "div",
        { class: "assignment__row", "data-key": label, "data-status": label },
        h("h3", null, `${say(`homework.status.${label}`)} (${found.length})`),
        h("ul", null, items),
      )
    );
  });
  return h(
    "section",
    { class: "panel box assignment", "data-key": assignment.id },
    h(
      "div",
      { class: "buttons" },
      h(
        "div",
        { class: "assignment__title" },
        h("h2", null, titleOf(assignment)),
        h("p", { class: "muted" }, `${dueWords(assignment)} · ${audienceOf(assignment)}`),
      ),
      assignment.kind === "unit" &&
        button(say("at_home.link.open"), () => openUnitLink(assignment.unit)),
      button(say("homework.change"), () => openChange(pupils, assignment, show)),
      button(say("homework.withdraw"), () => askToWithdraw(assignment)),
    ),
    rows,
  );
}

/**
 * @param {PupilHomework} progress
 * @param {SetHomework} assignment
 */
function detailOf({ status, stars, right, answered }, { kind, count }) {
  if (status === "not_started") return null;
  if (kind === "unit") return stars !== null && starRow(stars);
  const words =
    right === null
      ? say("homework.answered", { done: answered, count })
      : say("homework.right", { right, count: answered });
  return h("small", null, words);
}

/** @param {SetHomework} assignment */
function audienceOf({ whole_class, group, pupils }) {
  if (whole_class) return say("homework.for.class");
  if (group !== null) return groupName(group);
  return say("homework.for.pupils", { count: pupils.length });
}

/** @param {SetHomework} assignment */
function askToWithdraw(assignment) {
  const options = { ...classAuth("teacher"), params: { code: pageClassCode(), id: assignment.id } };
  const withdraw = () => request("DELETE", "/api/classes/{code}/homework/{id}", options).then(load);
  const title = say("homework.withdraw_title", { title: titleOf(assignment) });
  confirm(title, h("p", null, say("homework.withdraw_help")), {
    no: say("cards.cancel"),
    yes: say("homework.withdraw"),
    action: () => withErrorsIn(problem, withdraw),
  });
}

pollWithErrorsIn(problem, load);
