/** This browser's progress through the course. */

import { readStored, writeStored } from "../lib/storage.js";

export const MAX_STARS = 3;

/**
 * @typedef {object} CourseProgress
 * @property {Record<string, number>} stars The best so far, by unit id. Absent until a first result.
 * @property {string[]} missed Ids of the cards that are to come back, the oldest first.
 * @property {string[]} solved Ids of the cards whose titles and pictures may be shown.
 */

/** @returns {CourseProgress} */
export function readProgress() {
  const stored = readStored("course");
  const stars = Object.entries(stored?.stars ?? {}).filter(([, count]) => isStarCount(count));
  return {
    stars: Object.fromEntries(stars),
    missed: strings(stored?.missed),
    solved: strings(stored?.solved),
  };
}

/**
 * Recording a result twice changes nothing, so a reload is safe.
 * @param {string} unit
 * @param {{stars: number, missed: string[], cleared: string[]}} result
 */
export function recordResult(unit, result) {
  const progress = readProgress();
  const best = Math.max(progress.stars[unit] ?? 0, result.stars);
  const waiting = progress.missed.filter((card) => !result.cleared.includes(card));
  writeStored("course", {
    ...progress,
    stars: { ...progress.stars, [unit]: best },
    missed: union(waiting, result.missed),
  });
}

/** @param {string[]} cards */
export function recordSolved(cards) {
  const progress = readProgress();
  writeStored("course", { ...progress, solved: union(progress.solved, cards) });
}

/**
 * @param {string} unit
 * @returns {any} What `saveAttempt` was given, or null. Check it, as with all that is stored.
 */
export const readAttempt = (unit) => readStored(`course.attempt.${unit}`);

/**
 * @param {string} unit
 * @param {unknown} attempt Work in progress, as any JSON. Null once there is none.
 */
export function saveAttempt(unit, attempt) {
  writeStored(`course.attempt.${unit}`, attempt);
}

/** @param {unknown} count */
const isStarCount = (count) =>
  typeof count === "number" && Number.isInteger(count) && count >= 0 && count <= MAX_STARS;

/**
 * @param {unknown} list
 * @returns {string[]}
 */
const strings = (list) => (Array.isArray(list) ? list.filter((id) => typeof id === "string") : []);

/**
 * @param {string[]} first
 * @param {string[]} second
 */
const union = (first, second) => [...new Set([...first, ...second])];
