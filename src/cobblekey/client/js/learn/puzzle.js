/** The puzzle that this page's address names: asking for it, answering it, and going on. */

import { classAs } from "../classes/keys.js";
import { request } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { LADDER, nextOnPath, noteAnswer, rungOf } from "./progress.js";

/**
 * @typedef {object} Posed
 * @property {string} kind
 * @property {number} seed
 * @property {number} level
 * @property {string | null} topic
 * @property {string | null} card
 * @property {string | null} concept
 * @property {{action: string, cards: string[]}[]} runs
 * @property {string[]} choices
 * @property {number | null} turns
 * @property {any[]} records
 */

/** @typedef {{right: boolean, answers: string[], points: number | null}} Verdict */
/** @typedef {Awaited<ReturnType<typeof loadPuzzle>>} Puzzle */

export async function loadPuzzle() {
  const route = `/api${location.pathname}${location.search}`;
  /** @type {Posed} */
  const posed = await request("GET", route);
  const { kind, seed, level, topic } = posed;
  const query = `?level=${level}${topic ? `&topic=${topic}` : ""}`;
  const asked = new URLSearchParams(location.search).get("rung");
  const rung = topic && asked && LADDER[Number(asked)] ? Number(asked) : null;
  // A puzzle that a teacher has set names its class, its task and its place in that task.
  const [classCode, task, item] = new URLSearchParams(location.search).get("set")?.split(".") ?? [];
  const facts = { address: `/puzzles/${kind}/${seed}${query}`, kind, topic, rung };

  return {
    ...posed,
    address: facts.address,
    title: say("puzzle.titled", { name: say(`puzzle.${kind}.name`), level }),
    /** Its place in a step of the path, if it has one. */
    place: rung === null ? "" : say("puzzle.rung", { number: rung + 1, count: LADDER.length }),

    /**
     * @param {string | null} answer Null gives up.
     * @returns {Promise<Verdict>}
     */
    async answer(answer) {
      const verdict = await request("POST", route, { body: { answer } });
      noteAnswer(facts, verdict.right);
      if (item) {
        const body = { task: Number(task), item: Number(item), answer };
        // If the task is over, the puzzle can still be finished for its own sake.
        await classAs("pupil", classCode)
          .ask("/answers", body)
          .catch(() => null);
      }
      return verdict;
    },

    /** The link to whatever comes next. */
    onward() {
      let [href, key] = [`/puzzles/${kind}${query}`, "puzzle.next"];
      if (topic && rung !== null) {
        const done = rungOf(topic) === LADDER.length;
        [href, key] = done ? ["/learn", "puzzle.step_done"] : [nextOnPath(topic), key];
      }
      if (item) href = `/c/${encodeURIComponent(classCode)}`;
      const marks = { href, class: "button button--main", "data-key": "next" };
      return h("a", marks, say(key), icon("arrow"));
    },
  };
}

/**
 * @param {string} key Its words are `puzzle.<key>`.
 * @param {() => unknown} onclick
 */
export function button(key, onclick) {
  const marks = { type: "button", class: "button", "data-key": key, onclick };
  return h("button", marks, say(`puzzle.${key}`));
}

/** @param {boolean} right */
export function headline(right) {
  return say(right ? "puzzle.right" : "puzzle.wrong");
}
