/** What course progress holds of a child's misreadings, and how a practice changes it. */

import { canSay } from "../lib/i18n.js";

/** A second pass sooner than this would show only that the first is still in mind. */
export const RETURN_MINUTES = 15;

const STATES = ["found", "practised", "cleared"];

/**
 * @typedef {object} MisreadingRecord
 * @property {"found" | "practised" | "cleared"} state
 * @property {string} unit The id of the unit in which it was last found.
 * @property {number} at When the state was reached, in milliseconds.
 */

/** @typedef {Record<string, MisreadingRecord>} Misreadings By name. */

/** @param {string} name */
export const isMisreading = (name) => canSay(`misreading.${name}.name`);

/**
 * @param {any} record
 * @returns {record is MisreadingRecord}
 */
export const isMisreadingRecord = (record) =>
  STATES.includes(record?.state) && typeof record.unit === "string" && Number.isFinite(record.at);

/**
 * The sound records of each source. Of two for one misreading, the newer is kept.
 * @param {...unknown} sources
 * @returns {Misreadings | undefined} Undefined if there are none, so that nothing is stored.
 */
export function newestOf(...sources) {
  /** @type {Misreadings} */
  const newest = {};
  for (const [name, record] of sources.flatMap((source) => Object.entries(source ?? {}))) {
    if (!isMisreading(name) || !isMisreadingRecord(record)) continue;
    const { state, unit, at } = record;
    if (!canSay(`course.${unit}.title`)) continue;
    if (!(name in newest) || at > newest[name].at) newest[name] = { state, unit, at };
  }
  return Object.keys(newest).length > 0 ? newest : undefined;
}

/**
 * How long until a pass on the map would clear it. A clock that was put back means no wait.
 * @param {MisreadingRecord} record
 */
export function minutesToWait({ state, at }) {
  const minutes = (Date.now() - at) / 60_000;
  if (state !== "practised" || minutes < 0) return 0;
  return Math.max(0, Math.ceil(RETURN_MINUTES - minutes));
}

/**
 * One pass makes a misreading practised, and a later one clears it. A fail undoes both.
 * @param {MisreadingRecord} record
 * @param {boolean} passed
 * @param {boolean} isLater
 * @returns {MisreadingRecord}
 */
export function afterPractice(record, passed, isLater) {
  const at = Date.now();
  if (!passed) return { ...record, state: "found", at };
  if (record.state === "found") return { ...record, state: "practised", at };
  return record.state === "practised" && isLater ? { ...record, state: "cleared", at } : record;
}
