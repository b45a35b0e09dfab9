/** One pupil's printed page. Every list is cut short, so that it fits on A4 or Letter. */

import { inCodeOrder } from "../boards/cards/code.js";
import { takesOne } from "../decks/card-form.js";
import { h, icon } from "../lib/dom.js";
import { LOCALE, say } from "../lib/i18n.js";
import { conceptName } from "./concept-name.js";
import { dataTable } from "./data-table.js";
import { starRow } from "./star-row.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { CardText, NextStep, PupilPage, PupilPages, ReportedCheckUp, Score } from "../lib/schema.js" */

const MAX_CONCEPTS = 16;
const MAX_MISREADINGS = 4;
const MAX_CODE_ROWS = 15;
/** About as many characters as fit before a line of code wraps. */
const CODE_COLUMNS = 38;

/** @type {(date: Date, year?: "numeric") => string} */
const dayOf = (date, year) =>
  date.toLocaleDateString(LOCALE, {
    day: "numeric",
    month: "short",
    year,
  });

/** @type {(key: string, ...content: Child[]) => HTMLElement} */
const part = (key, ...content) =>
  h("section", { "data-part": key }, h("h3", null, say(`pupil_page.${key}`)), content);

const noneYet = () => h("p", null, say("pupil_page.none_yet"));

/**
 * @param {PupilPages} pages
 * @param {PupilPage} page
 */
export function pupilSheet({ name: className, weeks }, page) {
  const { name, first_check_up: first, latest_check_up: latest, cleared, to_clear, card } = page;
  return h(
    "article",
    { class: "sheet panel paper" },
    h(
      "header",
      null,
      h("h2", null, h("bdi", null, name)),
      h("p", null, h("bdi", null, className), " · ", dayOf(new Date(), "numeric")),
    ),
    part("concepts", conceptTable(weeks, page)),
    part("course", courseList(page)),
    h(
      "div",
      { class: "sheet__columns" },
      h(
        "div",
        null,
        part(
          "check_ups",
          first ? checkUpLine("first", first) : noneYet(),
          latest && checkUpLine("latest", latest),
        ),
        part("cleared", misreadingNames(cleared)),
        to_clear.length > 0 && part("to_clear", misreadingNames(to_clear)),
      ),
      part("card", card ? cardView(card) : h("p", null, say("pupil_page.no_card"))),
    ),
    part("next_step", h("p", null, stepText(page.next_step))),
  );
}

/**
 * @param {string[]} weeks
 * @param {PupilPage} page
 */
function conceptTable(weeks, { name, concepts }) {
  if (concepts.length === 0) return noneYet();
  const columns = [
    say("classes.column.concept"),
    ...weeks.map((monday) => say("pupil_page.week", { day: dayOf(new Date(`${monday}T00:00`)) })),
    say("pupil_page.all_weeks"),
  ];
  const latestWeek = (/** @type {PupilPage["concepts"][number]} */ { weeks }) =>
    weeks.map(Boolean).lastIndexOf(true);
  const kept = [...concepts].sort((a, b) => latestWeek(a) - latestWeek(b)).slice(-MAX_CONCEPTS);
  const rows = concepts
    .filter((one) => kept.includes(one))
    .map(({ concept, weeks, total }) => [conceptName(concept), ...[...weeks, total].map(score)]);
  const count = concepts.length - rows.length;
  return [
    dataTable(`${name}: ${say("pupil_page.concepts")}`, columns, rows),
    h(
      "small",
      null,
      say("pupil_page.method"),
      " ",
      count > 0 && say("pupil_page.earlier", { count }),
    ),
  ];
}

/** @param {Score | null} one */
function score(one) {
  if (!one) return null;
  const flag = [icon("flag"), h("span", { class: "visually-hidden" }, say("pupil_page.flag"))];
  return [
    one.first_tries > 0 ? `${one.right_first}/${one.first_tries}` : "–",
    one.needs_help && flag,
  ];
}

/** @param {PupilPage} page */
function courseList({ course }) {
  const opened = course.filter((unit) => unit.opened);
  if (opened.length === 0) return noneYet();
  const passed = course.filter((unit) => unit.passed).length;
  return h(
    "p",
    { class: "sheet__units" },
    h("b", null, say("pupil_page.passed", { passed, count: course.length })),
    opened.map(({ unit, stars, at_home }) =>
      h(
        "span",
        null,
        say(`course.${unit}.title`),
        at_home === "done" && "*",
        " ",
        starRow(stars ?? 0),
      ),
    ),
    opened.some(({ at_home }) => at_home === "done") &&
      h("small", null, `* ${say("at_home.mark.done")}`),
  );
}

/**
 * @param {"first" | "latest"} which
 * @param {ReportedCheckUp} checkUp
 */
function checkUpLine(which, { finished_at, unit, right, runs }) {
  const about = [dayOf(new Date(1000 * finished_at)), unit && say(`course.${unit}.title`)];
  return h(
    "p",
    null,
    h("b", null, say(`pupil_page.${which}`), ": ", say("pupil_page.score", { right, runs })),
    " ",
    h("small", null, about.filter(Boolean).join(", ")),
  );
}

/** @param {string[]} misreadings */
function misreadingNames(misreadings) {
  if (misreadings.length === 0) return noneYet();
  const names = misreadings.slice(-MAX_MISREADINGS).map((one) => say(`misreading.${one}.name`));
  const count = misreadings.length - names.length;
  return h("p", null, names.join(" · "), " ", count > 0 && say("pupil_page.more", { count }));
}

/** @param {CardText} card */
function cardView({ kind, title, code }) {
  const lines = code.trimEnd().split("\n");
  let rows = 0;
  const fitting = lines.filter((line) => {
    rows += Math.ceil((line.length || 1) / CODE_COLUMNS);
    return rows <= MAX_CODE_ROWS;
  });
  const shown = fitting.length < lines.length ? [...fitting, "…"] : lines;
  return h(
    "div",
    { class: "sheet__card" },
    h("b", null, h("bdi", null, title)),
    h(
      "code",
      null,
      h("span", null, `def solves(${takesOne(kind) ? "card" : "cards"}):`),
      shown.map((line) => h("span", null, `    ${inCodeOrder(line)}`)),
    ),
  );
}

/** @param {NextStep} step */
function stepText({ kind, about }) {
  if (about === null) return say(`pupil_page.step.${kind}`);
  const key = kind === "unit" ? `course.${about}.title` : `misreading.${about}.name`;
  const name = kind === "concept" ? conceptName(about) : say(key);
  return say(`pupil_page.step.${kind}`, { name });
}
