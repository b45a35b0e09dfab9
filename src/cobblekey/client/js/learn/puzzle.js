/** The puzzle that this page's address names: fetching it, answering it, and the link to the next. */

import { classAuth } from "../classes/credentials.js";
import { requestWithRetry } from "../coach/retry.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { recordAnswer } from "./progress.js";

/** @typedef {Awaited<ReturnType<typeof loadPuzzle>>} Puzzle */

const search = new URLSearchParams(location.search);

/**
 * The kind and seed end the address. The seed stays text, since it may not fit in a number.
 * @returns {import("../lib/routes.js").RequestOptions<"GET", "/api/puzzles/{kind}/{seed}">}
 */
function requestOptions() {
  const [kind, seed] = location.pathname.split("/").slice(-2).map(decodeURIComponent);
  const level = search.has("level") ? Number(search.get("level")) : null;
  return { params: { kind, seed }, query: { level, topic: search.get("topic") } };
}

/** If a teacher set the puzzle, the class's own routes pose it, record answers and mark them. */
function readAssignment() {
  const [code, task, item] = search.get("set")?.split(".") ?? [];
  if (!item) return null;
  const { token } = classAuth("pupil", code);
  return { token, params: { code, task: Number(task), item: Number(item) } };
}

const assignment = readAssignment();
const OPEN_ROUTE = "/api/puzzles/{kind}/{seed}";
const CLASS_ROUTE = "/api/classes/{code}/work/{task}/puzzles/{item}";

/** The address of the class that set this puzzle, if one did. */
export const classPage = assignment && url(`/c/${encodeURIComponent(assignment.params.code)}`);

/** @param {string | null} answer */
function judge(answer) {
  const body = { answer };
  return assignment
    ? requestWithRetry("POST", CLASS_ROUTE, { ...assignment, body })
    : requestWithRetry("POST", OPEN_ROUTE, { ...requestOptions(), body });
}

export async function loadPuzzle() {
  if (classPage) document.querySelector(".puzzle-head__back")?.setAttribute("href", classPage);
  const posed = assignment
    ? await requestWithRetry("GET", CLASS_ROUTE, assignment)
    : await requestWithRetry("GET", OPEN_ROUTE, requestOptions());
  const { kind, seed, level, topic } = posed;

  return {
    ...posed,
    title: say("puzzle.titled", { name: say(`puzzle.${kind}.name`), level }),

    /**
     * Whether an answer is right, without counting it in this browser's progress.
     * @param {string} answer
     */
    isAnswer: async (answer) => (await judge(answer)).right,

    /** @param {string | null} answer Null gives up. */
    async answer(answer) {
      const verdict = await judge(answer);
      recordAnswer({ kind, seed, level, topic }, verdict.right);
      return verdict;
    },

    /** A link to where its card's idea is explained. */
    aboutLink() {
      if (!posed.concept) return null;
      const href = posed.unit ? url(`/course/${posed.unit}`) : url(`/cards/${posed.card}`);
      const label = say("puzzle.concept", { name: say(`concept.${posed.concept}.name`) });
      return h("a", { class: "button", href }, icon("book"), label);
    },

    nextLink() {
      const href = classPage ?? url(`/puzzles/${kind}`, { level, topic });
      const attributes = { href, class: "button button--main", "data-key": "next" };
      return h("a", attributes, say("puzzle.next"), icon("arrow"));
    },
  };
}
