/** The teacher's report: who needs help with which concept, and the cards most misread. */

import { loadDeck } from "../boards/cards/deck.js";
import { createInspector } from "../boards/cards/inspector.js";
import { fill, find, h, icon } from "../lib/dom.js";
import { saveFile } from "../lib/download.js";
import { canSay, formatList, language, say } from "../lib/i18n.js";
import { attempt } from "../site/create-table.js";
import { announce } from "../table/announcer.js";
import { button, openDialog } from "../table/dialog.js";
import { grid } from "./grid.js";
import { classAs } from "./keys.js";

/** @typedef {{card: string, count: number, cards: string[]}} Misread */
/** @typedef {{name: string, concepts: Record<string, any>, misread: Misread[]}} Pupil */

const api = classAs("teacher");
const problem = find("#problem");
const menu = /** @type {HTMLSelectElement} */ (find("#lesson"));
const context = {
  help: /** @type {const} */ ("guided"),
  announce,
  ask: (/** @type {string} */ path, /** @type {unknown} */ body) => api.ask(`/${path}`, body),
};
const COUNTS = ["tries", "first_tries", "right_first", "hints", "quiz_asked", "quiz_right"];

/** @param {string} concept */
function conceptName(concept) {
  return (
    [`concept.${concept}.name`, `kind.${concept}`].filter(canSay).map((key) => say(key))[0] ??
    concept
  );
}

/** @param {any} tally */
function mark(tally) {
  if (!tally) return h("span", { class: "muted" }, say("classes.report.none"));
  const state = tally.needs_help ? "help" : tally.thin ? "thin" : "secure";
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

/** @param {{began: number}} lesson @param {number} at */
function lessonName({ began }, at) {
  const date = new Date(began * 1000).toLocaleDateString(language, {
    day: "numeric",
    month: "short",
  });
  return say("classes.report.lesson", { number: at + 1, date });
}

/** @type {(key: string, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
const part = (key, ...content) =>
  h("section", { class: "panel box" }, h("h2", null, say(`classes.report.${key}`)), content);

async function show() {
  const report = await api.ask(menu.value ? `/report?lesson=${menu.value}` : "/report");
  const deck = await loadDeck(context);
  /** @type {{concepts: string[], pupils: Pupil[], lessons: any[]}} */
  const { concepts, pupils, lessons } = report;
  if (menu.length === 0) {
    const each = lessons.map((lesson, value) => h("option", { value }, lessonName(lesson, value)));
    fill(menu, h("option", { value: "" }, say("classes.report.all")), each);
  }

  /** @param {Misread[]} found */
  function misreadList(found) {
    const rows = found.map(({ card, count, cards }) => {
      function step() {
        const inspector = createInspector(context, deck);
        openDialog("stepper", deck.name(card), inspector.element);
        inspector.show([{ action: card, cards, judged: true }]);
      }
      const times = say("classes.report.times", { count });
      return h(
        "li",
        null,
        button(deck.name(card), step, { icon: "play" }),
        h("span", null, deck.inline(cards)),
        times,
      );
    });
    return rows.length > 0
      ? h("ul", { class: "lines" }, rows)
      : h("p", { class: "muted" }, say("classes.report.no_misreads"));
  }

  /** @param {Pupil} pupil */
  function openPupil({ name, concepts: own, misread }) {
    const columns = ["concept", ...COUNTS].map((key) => say(`classes.column.${key}`));
    const rows = Object.entries(own).map(([concept, tally]) => [
      conceptName(concept),
      ...COUNTS.map((key) => String(tally[key])),
    ]);
    openDialog(
      "wide",
      name,
      grid(name, columns, rows),
      h("h3", null, say("classes.report.misread")),
      misreadList(misread),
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
  const share = (/** @type {any} */ tally) =>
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
  if (concepts.length === 0)
    return void fill(find("#report"), part("needs", h("p", null, say("classes.report.empty"))));
  fill(
    find("#report"),
    part(
      "needs",
      needs.length > 0
        ? h("ul", { id: "needs", class: "lines" }, needs)
        : h("p", null, say("classes.report.nobody")),
    ),
    part(
      "each",
      h("small", null, say("classes.report.method")),
      grid(
        say("classes.report.each"),
        [say("classes.column.pupil"), ...concepts.map(conceptName)],
        rows,
      ),
    ),
    part("misread", misreadList(report.misread)),
    part(
      "compared",
      grid(
        say("classes.report.compared"),
        [say("classes.column.concept"), ...lessons.map(lessonName)],
        compared,
      ),
    ),
  );
}

/** @param {string} form */
async function download(form) {
  const headers = { Authorization: `Bearer ${api.token}` };
  const answer = await fetch(`${api.path}/report.${form}`, { headers }).catch(() => null);
  if (!answer?.ok) return void fill(problem, say("link.unreachable"));
  saveFile(await answer.blob(), `report-${api.code}.${form}`);
}

for (const form of ["csv", "xlsx"]) find(`#${form}`).onclick = () => download(form);
menu.onchange = () => attempt(problem, show);
attempt(problem, show);
