/** The puzzle that this page's address names: fetching it, answering it, and the link to the next. */

import { classAuth } from "../classes/credentials.js";
import { requestWithRetry } from "../coach/retry.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { orNotFound } from "../lib/not-found.js";
import { pathParts, url } from "../lib/urls.js";
import { recordAnswer, wasAnswered } from "./progress.js";
import { seedInAddress } from "./puzzle-address.js";
import { adviceButton, noteAnswer } from "./puzzle-advice.js";

/** @typedef {Awaited<ReturnType<typeof loadPuzzle>>} Puzzle */

const search = new URLSearchParams(location.search);

/** @returns {import("../lib/routes.js").RequestOptions<"GET", "/api/puzzles/{kind}/{seed}">} */
function requestOptions() {
  const [kind, seed] = [pathParts()[1], seedInAddress()];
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

/** The address of the class that set this puzzle, if one did. */
export const classPage = assignment && url(`/c/${encodeURIComponent(assignment.params.code)}`);

/** @param {string | null} answer */
function judge(answer) {
  const body = { answer };
  return assignment
    ? requestWithRetry("POST", "/api/classes/{code}/work/{task}/puzzles/{item}", {
        ...assignment,
        body,
        slow: true,
      })
    : requestWithRetry("POST", "/api/puzzles/{kind}/{seed}", { ...requestOptions(), body });
}

export async function loadPuzzle() {
  if (classPage) document.querySelector(".puzzle-head__back")?.setAttribute("href", classPage);
  const posed = assignment
    ? await requestWithRetry("GET", "/api/classes/{code}/work/{task}/puzzles/{item}", {
        ...assignment,
        slow: true,
      })
    : await orNotFound(requestWithRetry("GET", "/api/puzzles/{kind}/{seed}", requestOptions()));
  const { kind, level, topic } = posed;
  /** @type {import("../lib/schema.js").ExampleJson | null} */
  let example = null;

  /**
   * Only a first answer is evidence, and a class keeps its own. A right one waits for nothing.
   * @type {(answer: string, deed: {right: boolean, accepts: boolean}) => Promise<void>}
   */
  async function note(answer, { right, accepts }) {
    example = null;
    if (assignment || !posed.card || wasAnswered(posed)) return;
    const noted = noteAnswer(requestOptions(), answer, accepts);
    if (!right) example = await noted;
  }

  return {
    ...posed,
    title: say("puzzle.titled", { name: say(`puzzle.${kind}.name`), level }),

    /**
     * Let a play through unchallenged. This settles nothing in this browser's progress.
     * @param {string} play
     * @returns Whether that was right.
     */
    async accept(play) {
      const right = !(await judge(play)).right;
      await note(play, { right, accepts: true });
      return right;
    },

    /** @param {string | null} answer Null gives up. */
    async answer(answer) {
      const verdict = await judge(answer);
      const noted = answer !== null && note(answer, { right: verdict.right, accepts: false });
      recordAnswer(posed, verdict.right);
      await noted;
      return verdict;
    },

    /** Opens the two readings of the last answer, if a misreading explains it. */
    whyButton: () => example && adviceButton(example),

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
