/** How far this browser has come, along the learning path and through the puzzles. */

import { readStored, writeStored } from "../lib/storage.js";

/**
 * The puzzles of every step, each a kind and a level. One right at the first try climbs a rung.
 * @type {[string, number][]}
 */
export const LADDER = [
  ["solves", 1],
  ["asterisk", 1],
  ["wrong-play", 1],
  ["solves", 2],
  ["asterisk", 2],
  ["best-play", 2],
  ["solves", 3],
  ["wrong-play", 3],
  ["asterisk", 3],
];
const MAX_SEEN = 200;

/** @param {string} name */
function count(name) {
  const value = readStored(name);
  return Number.isInteger(value) && value > 0 ? value : 0;
}

/** @returns {Record<string, boolean>} Whether each recent puzzle was solved, by its address. */
function seen() {
  const value = readStored("puzzles");
  return value && typeof value === "object" ? value : {};
}

/** @param {string} step */
export const rungOf = (step) => Math.min(count(`path.${step}`), LADDER.length);

/** @param {string} kind */
export const solvedOf = (kind) => count(`solved.${kind}`);

/** @param {string} address */
export const wasSolved = (address) => seen()[address] === true;

/**
 * The address of a step's next puzzle. A finished step goes on at its hardest.
 * @param {string} step
 */
export function nextOnPath(step) {
  const rung = rungOf(step);
  const [kind, level] = LADDER[Math.min(rung, LADDER.length - 1)];
  return `/puzzles/${kind}?level=${level}&topic=${step}${LADDER[rung] ? `&rung=${rung}` : ""}`;
}

/**
 * Take note of an answer. Loading a puzzle again gives no second first try.
 * @param {{address: string, kind: string, topic: string | null, rung: number | null}} puzzle
 * @param {boolean} right
 */
export function noteAnswer({ address, kind, topic, rung }, right) {
  const before = seen();
  if (before[address]) return;
  if (right) writeStored(`solved.${kind}`, solvedOf(kind) + 1);
  if (right && !(address in before) && topic && rung === rungOf(topic)) {
    writeStored(`path.${topic}`, rung + 1);
  }
  const entries = Object.entries({ ...before, [address]: right });
  writeStored("puzzles", Object.fromEntries(entries.slice(-MAX_SEEN)));
}
