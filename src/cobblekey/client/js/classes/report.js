/** The teacher's report: misreadings, who needs help with which concept, and the cards most misread. */

import { createCardReader } from "../learn/card-reader.js";
import { request, requestFile } from "../lib/api.js";
import { fill, find, h, icon } from "../lib/dom.js";
import { saveFile } from "../lib/download.js";
import { withErrorsIn } from "../lib/errors.js";
import { formatList, LOCALE, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { button, openDialog } from "../table/dialog.js";
import { conceptName } from "./concept-name.js";
import { classAuth, pageClassCode } from "./credentials.js";
import { dataTable } from "./data-table.js";
import { findingLines, misreadingsPart } from "./misreadings/report.js";
import { pollWithErrorsIn } from "./polling.js";

/** @import { ConceptTally, LessonReport, MisreadCard, MisreadingReport, PupilReport } from "../lib/schema.js" */
/** @import { QueryHandlers } from "../table/types.js" */

const POLL_MS = 5000;

/** @type {string | null} */
let shownReadings = null;
const auth = () => classAuth("teacher");
const problem = find("#problem");
const menu = /** @type {HTMLSelectElement} */ (find("#lesson"));
/** @type {Pick<QueryHandlers, "cards" | "trace">} */
const cardQueries = {
  cards: () => request("GET", "/api/classes/{code}/cards", { ...auth(), slow: true }),
  trace: (body) => request("POST", "/api/classes/{code}/trace", { ...auth(), body, slow: true }),
};
const COUNTS = /** @type {const} */ ([
  "tries",
  "first_tries",
  "right_first",
  "hints",
  "quiz_asked",
  "quiz_right",
]);

/** @param {ConceptTally | undefined} tally */
function mark(tally) {
  if (!tally) return h("span", { class: "muted" }, say("classes.report.none"));
  const evidence = tally.thin ? "thin" : "secure";
  const state = tally.needs_help ? "help" : evidence;
  return h(
    "span",
    { class: `mark mark--${state}` },
    h(
      "b",
      null,
      state !== "thin" && icon(state === "help" ? "flag" : "check"),
      `${tally.right_first}/${tally.first_tries}`,
    ),
    h("small", null, say(`classes.report.${tally.needs_help && tally.thin ? "help_thin" : state}`)),
  );
}

/**
 * @param {LessonReport} lesson
 * @param {number} at
 */
function lessonName({ began }, at) {
  const date = new Date(began * 1000).toLocaleDateString(LOCALE, {
    day: "numeric",
    month: "short",
  });
  return say("classes.report.lesson", { number: at + 1, date });
}

/** @type {(key: string, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
const part = (key, ...content) =>
  h("section", { class: "panel box" }, h("h2", null, say(`classes.report.${key}`)), content);

const chosenLesson = () => (menu.value ? Number(menu.value) : null);

const loadMisreadings = () =>
  request("GET", "/api/classes/{code}/misreadings", { ...auth(), slow: true });

/** The rest of the report is costly, so it is loaded again only when a pupil's reading changes. */
async function follow() {
  if (shownReadings !== null && (document.hidden || document.querySelector("dialog[open]"))) return;
  const misreadings = await loadMisreadings();
  const readings = JSON.stringify(
    misreadings.pupils.map(({ name, check_up, guessing, findings }) => [
      name,
      check_up,
      guessing,
      findings.map(({ misreading, stage }) => [misreading, stage]),
    ]),
  );
  if (readings === shownReadings) return;
  await show(misreadings);
  shownReadings = readings;
}

/** @param {MisreadingReport} misreadings */
async function show(misreadings) {
  const query = { lesson: chosenLesson() };
  const report = await request("GET", "/api/classes/{code}/report", {
    ...auth(),
    query,
    slow: true,
  });
  const { deck, inspector: createInspector } = await createCardReader(cardQueries, "guided");
  const { concepts, pupils, lessons } = report;
  if (menu.length === 0) {
    const each = lessons.map((lesson, value) => h("option", { value }, lessonName(lesson, value)));
    fill(menu, h("option", { value: "" }, say("classes.report.all")), each);
  }

  /** @param {MisreadCard[]} found */
  function misreadList(found) {
    const rows = found.map(({ card, count, cards, took }) => {
      function step() {
        const inspector = createInspector();
        openDialog("stepper", deck.name(card), inspector.element);
        inspector.show([{ action: card, cards, judged: true }]);
      }
      const times = say("classes.report.times", { count });
      return h(
        "li",
        null,
        button(deck.name(card), step, { icon: "play" }),
        h("span", null, deck.inline(cards)),
        h("small", null, say(`class_check.report.took_${took}`)),
        times,
      );
    });
    return rows.length > 0
      ? h("ul", { class: "lines" }, rows)
      : h("p", { class: "muted" }, say("classes.report.no_misreads"));
  }

  /** @param {PupilReport} pupil */
  function openPupil({ pupil, name, concepts: own, misread }) {
    const columns = ["concept", ...COUNTS].map((key) =>
      say(key.startsWith("quiz") ? `class_check.report.${key}` : `classes.column.${key}`),
    );
    const rows = Object.entries(own).map(([concept, tally]) => [
      conceptName(concept),
      ...COUNTS.map((key) => String(tally[key])),
    ]);
    const reading = misreadings.pupils.find((one) => one.pupil === pupil);
    openDialog(
      "wide",
      name,
      reading && findingLines(reading),
      dataTable(name, columns, rows),
      h("h3", null, say("classes.report.misread")),
      misreadList(misread),
      button(say("pupil_page.open"), url(`/teach/${pageClassCode()}/pupils`, { pupil })),
    );
  }

  const needs = concepts.flatMap((concept) => {
    const names = pupils.filter((one) => one.concepts[concept]?.needs_help).map(({ name }) => name);
    return names.length > 0
      ? h("li", null, h("b", null, conceptName(concept)), h("span", null, formatList(names)))
      : [];
  });
  const rows = pupils.map((one) => [
    button(one.name, () => openPupil(one), { kind: "quiet" }),
    ...concepts.map((concept) => mark(one.concepts[concept])),
  ]);
  const taught = [...new Set(lessons.flatMap((lesson) => Object.keys(lesson.concepts)))];
  const share = (/** @type {ConceptTally | undefined} */ tally) =>
    tally?.first_tries
      ? say("classes.report.share", {
          percent: Math.round((100 * tally.right_first) / tally.first_tries),
          count: tally.first_tries,
        })
      : say("classes.report.none");
  const compared = taught.map((concept) => [
    conceptName(concept),
    ...lessons.map((lesson) => share(lesson.concepts[concept])),
  ]);
  if (concepts.length === 0) {
    fill(find("#report"), part("needs", h("p", null, say("classes.report.empty"))));
    return;
  }
  patch(
    find("#report"),
    misreadingsPart(misreadings),
    part(
      "needs",
      needs.length > 0
        ? h("ul", { id: "needs", class: "lines" }, needs)
        : h("p", null, say("classes.report.nobody")),
    ),
    part(
      "each",
      h("small", null, say("classes.report.method")),
      dataTable(
        say("classes.report.each"),
        [say("classes.column.pupil"), ...concepts.map(conceptName)],
        rows,
      ),
    ),
    part("misread", h("div", { id: "most-misread" }, misreadList(report.misread))),
    part(
      "compared",
      dataTable(
        say("classes.report.compared"),
        [say("classes.column.concept"), ...lessons.map(lessonName)],
        compared,
      ),
    ),
  );
}

/** @param {"csv" | "xlsx"} format */
async function download(format) {
  const code = pageClassCode();
  const lesson = chosenLesson();
  const { value } = /** @type {HTMLSelectElement} */ (find("#rows"));
  const rows = /** @type {"concepts" | "pupils"} */ (value);
  const options = { ...auth(), params: { code, form: format }, query: { lesson, rows } };
  const file = await requestFile("GET", "/api/classes/{code}/report.{form}", options);
  saveFile(file.content, `report-${code}${lesson === null ? "" : `-${lesson + 1}`}.${format}`);
}

find("#csv").onclick = () => withErrorsIn(problem, () => download("csv"));
find("#xlsx").onclick = () => withErrorsIn(problem, () => download("xlsx"));
menu.onchange = () => withErrorsIn(problem, async () => show(await loadMisreadings()));
pollWithErrorsIn(problem, follow, POLL_MS);
