/** This browser's progress along the learning path and through the puzzles. */

import { readStored, writeStored } from "../lib/storage.js";
import { pathOf, url } from "../lib/urls.js";

/** @import { PosedPuzzleJson } from "../lib/schema.js" */

/** The puzzles of every step, in order. One that is right at the first try leads to the next. */
export const STEP_PUZZLES = [
  { kind: "solves", level: 1 },
  { kind: "asterisk", level: 1 },
  { kind: "wrong-play", level: 1 },
  { kind: "solves", level: 2 },
  { kind: "asterisk", level: 2 },
  { kind: "best-play", level: 2 },
  { kind: "solves", level: 3 },
  { kind: "wrong-play", level: 3 },
  { kind: "asterisk", level: 3 },
];
const MAX_HISTORY = 200;

/** @param {string} name */
function readCount(name) {
  const value = readStored(name);
  return Number.isInteger(value) && value > 0 ? value : 0;
}

/** @returns {Record<string, boolean>} Whether each recent puzzle was solved, by `historyKey`. */
function readHistory() {
  const value = readStored("puzzles");
  return value && typeof value === "object" ? value : {};
}

/**
 * A puzzle's link without the app's root, so that it stays the same wherever the app is served.
 * @param {Pick<PosedPuzzleJson, "kind" | "seed" | "level" | "topic">} puzzle
 */
function historyKey({ kind, seed, level, topic }) {
  return pathOf(url(`/puzzles/${kind}/${seed}`, { level, topic }));
}

/**
 * How many of a step's puzzles are done.
 * @param {string} step
 */
export const stepProgress = (step) => Math.min(readCount(`path.${step}`), STEP_PUZZLES.length);

/** @param {string} kind */
export const solvedCount = (kind) => readCount(`solved.${kind}`);

/** @param {string} address A puzzle's link. */
export const wasSolved = (address) => readHistory()[pathOf(address)] === true;

/**
 * The address of a step's next puzzle. A finished step repeats its last.
 * @param {string} step
 */
export function nextPuzzleUrl(step) {
  const done = stepProgress(step);
  const { kind, level } = STEP_PUZZLES[Math.min(done, STEP_PUZZLES.length - 1)];
  const rung = done < STEP_PUZZLES.length ? done : null;
  return url(`/puzzles/${kind}`, { level, topic: step, rung });
}

/**
 * Loading a puzzle again gives no second first try.
 * @param {Pick<PosedPuzzleJson, "kind" | "seed" | "level" | "topic">} puzzle
 * @param {number | null} stepIndex Its index in `STEP_PUZZLES`, if the learning path led to it.
 * @param {boolean} right
 */
export function recordAnswer(puzzle, stepIndex, right) {
  const { kind, topic } = puzzle;
  const key = historyKey(puzzle);
  const history = readHistory();
  if (history[key]) return;
  if (right) writeStored(`solved.${kind}`, solvedCount(kind) + 1);
  const firstTry = !(key in history);
  if (right && firstTry && topic && stepIndex === stepProgress(topic)) {
    writeStored(`path.${topic}`, stepIndex + 1);
  }
  const entries = Object.entries({ ...history, [key]: right });
  writeStored("puzzles", Object.fromEntries(entries.slice(-MAX_HISTORY)));
}
