/** A child's progress through the course. For a pupil, it is a copy of what their class keeps. */

import { sendMisreading } from "../classes/course-sync.js";
import { readOwn, writeOwn } from "../classes/own-storage.js";
import { newestOf } from "./misreading-progress.js";
import { starsFromPath } from "./released-path.js";

/** @import { MisreadingRecord, Misreadings } from "./misreading-progress.js" */

export const MAX_STARS = 3;

/**
 * @typedef {object} CourseProgress
 * @property {Record<string, number>} stars The best so far, by unit id. Absent until a first result.
 * @property {string[]} missed Ids of the cards that are to come back, the oldest first.
 * @property {string[]} solved Ids of the cards whose titles and pictures may be shown.
 * @property {string | null} current The id of the unit last worked on.
 * @property {Misreadings} [misreadings] Absent until one is found.
 * @property {Record<string, Finish>} [finished] The latest of each unit. Absent until there is one.
 */

/**
 * The end of a go at a unit, which is what a class needs to count it as done.
 * @typedef {object} Finish
 * @property {number} at In milliseconds.
 * @property {Record<string, unknown>} check_up As the server last sent it.
 */

/** @returns {CourseProgress} */
export function readProgress() {
  const stored = readOwn("course");
  const stars = Object.entries(stored?.stars ?? {}).filter(([, count]) => isStarCount(count));
  return {
    stars: bestOf(Object.fromEntries(stars), starsFromPath()),
    missed: strings(stored?.missed),
    solved: strings(stored?.solved),
    current: typeof stored?.current === "string" ? stored.current : null,
    misreadings: newestOf(stored?.misreadings),
    finished: latestOf(stored?.finished),
  };
}

/**
 * Recording a result twice changes nothing, so a reload is safe.
 * @param {string} unit
 * @param {{stars: number, missed: string[], cleared: string[]}} result
 */
export function recordResult(unit, result) {
  const progress = readProgress();
  const waiting = progress.missed.filter((card) => !result.cleared.includes(card));
  writeOwn("course", {
    ...progress,
    stars: bestOf(progress.stars, { [unit]: result.stars }),
    missed: union(waiting, result.missed),
    current: unit,
  });
}

/**
 * @param {string} unit
 * @param {Record<string, unknown>} checkUp
 */
export function recordFinish(unit, checkUp) {
  const progress = readProgress();
  const finished = { ...progress.finished, [unit]: { at: Date.now(), check_up: checkUp } };
  writeOwn("course", { ...progress, finished });
}

/**
 * Add progress from elsewhere. Nothing that this browser has is lost.
 * @param {CourseProgress} other
 * @returns {boolean} False if it will not outlast the tab.
 */
export function mergeProgress(other) {
  const own = readProgress();
  return writeOwn("course", {
    stars: bestOf(own.stars, other.stars),
    missed: union(own.missed, other.missed),
    solved: union(own.solved, other.solved),
    current: own.current ?? other.current,
    misreadings: newestOf(own.misreadings, other.misreadings),
    finished: latestOf(own.finished, other.finished),
  });
}

/**
 * @param {string} name
 * @param {MisreadingRecord} record
 * @param {any[]} [evidence] What puzzles showed of it.
 */
export function recordMisreading(name, record, evidence = []) {
  sendMisreading(name, { state: record.state, evidence });
  const progress = readProgress();
  writeOwn("course", { ...progress, misreadings: { ...progress.misreadings, [name]: record } });
}

/** @returns {any[]} What puzzles have shown since the last practice. The server checks it. */
export function readEvidence() {
  const stored = readOwn("course.evidence");
  return Array.isArray(stored) ? stored : [];
}

/** @param {unknown[] | null} evidence */
export const saveEvidence = (evidence) => writeOwn("course.evidence", evidence);

/** @param {string[]} cards */
export function recordSolved(cards) {
  const progress = readProgress();
  writeOwn("course", { ...progress, solved: union(progress.solved, cards) });
}

/**
 * @param {string} unit
 * @returns {any} What `saveAttempt` was given, or null. Check it, as with all that is stored.
 */
export const readAttempt = (unit) => readOwn(`course.attempt.${unit}`);

/**
 * @param {string} unit
 * @param {unknown} attempt Work in progress, as any JSON. Null once there is none.
 */
export function saveAttempt(unit, attempt) {
  writeOwn(`course.attempt.${unit}`, attempt);
  if (attempt !== null) writeOwn("course", { ...readProgress(), current: unit });
}

/** @param {unknown} count */
export const isStarCount = (count) =>
  typeof count === "number" && Number.isInteger(count) && count >= 0 && count <= MAX_STARS;

/**
 * @param {any} finish
 * @returns {finish is Finish}
 */
export const isFinish = (finish) =>
  Number.isSafeInteger(finish?.at) &&
  finish.at >= 0 &&
  finish.check_up instanceof Object &&
  !Array.isArray(finish.check_up);

/**
 * @param {...unknown} sources
 * @returns {Record<string, Finish> | undefined} Undefined if there are none, so that none is stored.
 */
function latestOf(...sources) {
  const finishes = sources
    .flatMap((source) => Object.entries(source ?? {}))
    .filter(([, finish]) => isFinish(finish))
    .sort(([, one], [, other]) => one.at - other.at);
  return finishes.length > 0 ? Object.fromEntries(finishes) : undefined;
}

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

/**
 * @param {Record<string, number>} first
 * @param {Record<string, number>} second
 */
function bestOf(first, second) {
  const units = union(Object.keys(first), Object.keys(second));
  return Object.fromEntries(
    units.map((unit) => [unit, Math.max(first[unit] ?? 0, second[unit] ?? 0)]),
  );
}
