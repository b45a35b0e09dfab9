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

/** If a teacher set the puzzle: the class, its task, and the puzzle's place in that task. */
function readAssignment() {
  const [code, task, item] = search.get("set")?.split(".") ?? [];
  return item ? { code, task: Number(task), item: Number(item) } : null;
}

export async function loadPuzzle() {
  const options = requestOptions();
  const posed = await requestWithRetry("GET", "/api/puzzles/{kind}/{seed}", options);
  const { kind, seed, level, topic } = posed;
  const assignment = readAssignment();

  /** @param {string | null} answer */
  const judge = (answer) =>
    requestWithRetry("POST", "/api/puzzles/{kind}/{seed}", { ...options, body: { answer } });

  return {
    ...posed,
    title: say("puzzle.titled", { name: say(`puzzle.${kind}.name`), level }),

    /**
     * Whether an answer is right, without counting it as the player's try.
     * @param {string} answer
     */
    isAnswer: async (answer) => (await judge(answer)).right,

    /** @param {string | null} answer Null gives up. */
    async answer(answer) {
      const verdict = await judge(answer);
      recordAnswer({ kind, seed, level, topic }, verdict.right);
      if (assignment) {
        const { code, task, item } = assignment;
        // If the task is over, the puzzle can still be finished for its own sake.
        await requestWithRetry("POST", "/api/classes/{code}/answers", {
          ...classAuth("pupil", code),
          body: { task, item, answer },
        }).catch(() => null);
      }
      return verdict;
    },

    /** A link to where its card's idea is explained. */
    aboutLink() {
      const href = posed.unit ? url(`/course/${posed.unit}`) : url(`/cards/${posed.card}`);
      const label = say("puzzle.concept", { name: say(`concept.${posed.concept}.name`) });
      return h("a", { class: "button", href }, icon("book"), label);
    },

    nextLink() {
      const href = url(`/puzzles/${kind}`, { level, topic });
      const target = assignment ? url(`/c/${encodeURIComponent(assignment.code)}`) : href;
      const attributes = { href: target, class: "button button--main", "data-key": "next" };
      return h("a", attributes, say("puzzle.next"), icon("arrow"));
    },
  };
}
