/** The report's first part: the class grouped by misreading, and who is guessing. */

import { refutationView } from "../../check-up/refutation.js";
import { request } from "../../lib/api.js";
import { fill, h, icon } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { formatList, say } from "../../lib/i18n.js";
import { keep } from "../../lib/patch.js";
import { button, openDialog } from "../../table/dialog.js";
import { classAuth } from "../credentials.js";
import { setTask } from "../set-task.js";
import { projectExamples } from "./examples.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { MisreadingGroup, MisreadingReport, PupilMisreadings, ReportedFinding } from "../../lib/schema.js" */

const labelOf = (/** @type {string} */ misreading) => say(`misreading.${misreading}.label`);

/** @param {MisreadingReport} report */
export function misreadingsPart({ pupils, groups }) {
  const guessers = pupils.filter(({ guessing }) => guessing);
  const others = pupils.filter(
    ({ guessing, findings }) => !guessing && findings.every(({ stage }) => stage === "cleared"),
  );
  /** @type {(key: string, some: PupilMisreadings[]) => Child} */
  const line = (key, some) =>
    some.length > 0 &&
    h(
      "li",
      { "data-group": key },
      h("b", null, say(`class_check.report.${key}`)),
      h("span", null, formatList(some.map(({ name }) => name))),
    );
  return h(
    "section",
    { id: "misreadings", class: "panel box" },
    h("h2", null, say("class_check.report.heading")),
    h("small", null, say("class_check.report.method")),
    h(
      "div",
      { class: "misreading-groups" },
      groups.map((group) => groupCard(group, pupils)),
      guessers.length > 0 && guessersCard(guessers),
    ),
    h(
      "ul",
      { class: "lines" },
      line(
        "sound",
        others.filter(({ thin }) => !thin),
      ),
      line(
        "thin",
        others.filter(({ thin }) => thin),
      ),
    ),
  );
}

/**
 * One pupil's latest check-up and misreadings, in words.
 * @param {PupilMisreadings} pupil
 */
export function findingLines({ check_up, findings, guessing }) {
  const lines = [
    check_up && scoreOf(check_up),
    guessing && say("class_check.report.guessing"),
    ...findings.map((finding) => [inWords(finding), " ", notesOn(finding)]),
  ];
  return h(
    "ul",
    { class: "lines" },
    lines.map((line) => line && h("li", null, line)),
  );
}

/** @param {{right: number, runs: number}} checkUp */
const scoreOf = ({ right, runs }) => say("class_check.report.score", { right, runs });

/** @param {ReportedFinding} finding */
const timesOf = ({ times, chances }) => say("class_check.report.times", { count: times, chances });

/** @param {ReportedFinding} finding */
const inWords = (finding) => `${labelOf(finding.misreading)}, ${timesOf(finding)}`;

/** @param {ReportedFinding} finding */
function notesOn({ stage, thin }) {
  if (stage === "cleared") {
    return h("b", { class: "mark--secure" }, icon("check"), say("put_right.state.cleared"));
  }
  return [
    thin && h("small", { class: "mark mark--thin" }, say("classes.report.thin")),
    stage === "practised" && h("small", null, say("class_check.report.practised")),
  ];
}

/**
 * @param {MisreadingGroup} group
 * @param {PupilMisreadings[]} pupils
 */
function groupCard({ misreading, pupils: open, cleared }, pupils) {
  const auth = classAuth("teacher");
  const problem = h("p", { class: "problem", role: "alert" });
  const status = h("p", { role: "status" });
  /** @type {(work: () => Promise<unknown>) => Promise<void>} */
  const withErrors = (work) => withErrorsIn(problem, work);

  /** @param {number} [pupil] */
  async function loadExamples(pupil) {
    const options = { ...auth, params: { ...auth.params, misreading }, query: { pupil } };
    return (
      await request("GET", "/api/classes/{code}/misreadings/{misreading}", {
        ...options,
        slow: true,
      })
    ).examples;
  }

  async function project() {
    const examples = await loadExamples();
    if (examples.length > 0) projectExamples(say(`misreading.${misreading}.name`), examples);
    else fill(problem, say("error.nobody_misreads"));
  }

  /** @param {boolean} interrupt */
  async function setPractice(interrupt) {
    const body = { misreading, interrupt };
    await request("POST", "/api/classes/{code}/practice", { ...auth, body, slow: true });
    fill(status, say("class_check.report.practice_set"));
  }

  /** @param {number} number */
  function row(number) {
    const pupil = pupils.find((one) => one.pupil === number);
    const finding = pupil?.findings.find((one) => one.misreading === misreading);
    if (!pupil || !finding) return null;
    const show = async () => {
      const views = (await loadExamples(number)).map((one) => refutationView(one));
      openDialog("check", `${pupil.name} ${inWords(finding)}`, views);
    };
    return h(
      "li",
      null,
      button(pupil.name, () => withErrors(show), { kind: "quiet", icon: "eye" }),
      h("span", null, timesOf(finding)),
      notesOn(finding),
    );
  }

  return h(
    "section",
    { class: "misreading-group", "data-group": misreading, "data-key": misreading },
    h("h3", null, labelOf(misreading)),
    h("ul", { class: "lines" }, [...open, ...cleared].map(row)),
    h(
      "div",
      { class: "buttons" },
      button(say("classes.progress.project"), () => withErrors(project)),
      open.length > 0 &&
        button(say("class_check.report.set_practice"), () => setTask(setPractice, withErrors), {
          kind: "main",
        }),
    ),
    keep(status),
    keep(problem),
  );
}

/** @param {PupilMisreadings[]} guessers */
function guessersCard(guessers) {
  const rows = guessers.map(({ name, check_up }) =>
    h("li", null, h("b", null, name), check_up && h("span", null, scoreOf(check_up))),
  );
  return h(
    "section",
    { class: "misreading-group", "data-group": "guessing" },
    h("h3", null, say("class_check.report.guessing")),
    h("ul", { class: "lines" }, rows),
    h("small", null, say("class_check.report.guessing_help")),
  );
}
