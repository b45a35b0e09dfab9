/** This browser's progress through the puzzles. */

import { readOwn, writeOwn } from "../classes/own-storage.js";
import { pathOf, url } from "../lib/urls.js";

/** @typedef {{kind: string, seed: number, level?: number, topic: string | null}} Puzzle */

const MAX_HISTORY = 200;

/** @param {string} name */
function readCount(name) {
  const value = readOwn(name);
  return Number.isInteger(value) && value > 0 ? value : 0;
}

/** @returns {Record<string, boolean>} Whether each recent puzzle was solved, by `historyKey`. */
function readHistory() {
  const value = readOwn("puzzles");
  return value && typeof value === "object" ? value : {};
}

/**
 * A puzzle's link without the app's root, so that it stays the same wherever the app is served.
 * @param {Puzzle} puzzle
 */
function historyKey({ kind, seed, level, topic }) {
  return pathOf(url(`/puzzles/${kind}/${seed}`, { level, topic }));
}

/** @param {string} kind */
export const solvedCount = (kind) => readCount(`solved.${kind}`);

/** @param {string} address A puzzle's link. */
export const wasSolved = (address) => readHistory()[pathOf(address)] === true;

/** @param {Puzzle} puzzle */
export const wasAnswered = (puzzle) => historyKey(puzzle) in readHistory();

/**
 * A puzzle counts once, however often it is solved.
 * @param {Puzzle} puzzle
 * @param {boolean} right
 */
export function recordAnswer(puzzle, right) {
  const { kind } = puzzle;
  const key = historyKey(puzzle);
  const history = readHistory();
  if (history[key]) return;
  if (right) writeOwn(`solved.${kind}`, solvedCount(kind) + 1);
  const entries = Object.entries({ ...history, [key]: right });
  writeOwn("puzzles", Object.fromEntries(entries.slice(-MAX_HISTORY)));
}
