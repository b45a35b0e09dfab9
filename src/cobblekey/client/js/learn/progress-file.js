/** Progress through the course as a file. docs/puzzles.md describes the format. */

import { say } from "../lib/i18n.js";
import { isStarCount } from "./course-progress.js";
import { isMisreading, isMisreadingRecord, newestOf } from "./misreading-progress.js";

/** @import { CourseProgress } from "./course-progress.js" */

const FORMAT = "cobblekey-progress";
const VERSION = 1;
/** A finished course takes about 5 KB. */
const MAX_BYTES = 100_000;
/** How much of an unknown unit's or card's name a message repeats. */
const MAX_NAME = 30;

/** Its message is for the person who picked the file. */
export class BadProgressFile extends Error {}

/** @param {CourseProgress} progress */
export function progressFile(progress) {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...progress }, null, 2);
  const day = new Date().toISOString().slice(0, 10);
  return new File([text, "\n"], `${FORMAT}-${day}.json`, { type: "application/json" });
}

/**
 * Throws `BadProgressFile`.
 * @param {File} file
 * @param {{units: string[], cards: string[]}} known The ids that this release has.
 * @returns {Promise<{progress: CourseProgress, unknown: string[]}>} `unknown` ids are left out.
 */
export async function readProgressFile(file, known) {
  /** @type {(reason: string, facts?: Record<string, unknown>) => BadProgressFile} */
  const refusal = (reason, facts) =>
    new BadProgressFile(say(`learn.file.${reason}`, { file: file.name, ...facts }));

  if (file.size > MAX_BYTES) throw refusal("too_large");
  const text = await readText(file);
  if (text === null) throw refusal("unreadable");
  let data;
  try {
    data = JSON.parse(text);
  } catch {
    throw refusal(text.includes(FORMAT) ? "damaged" : "wrong");
  }
  if (data?.format !== FORMAT) throw refusal("wrong");
  if (Number.isInteger(data.version) && data.version > VERSION) throw refusal("too_new");
  const field = damagedField(data);
  if (field) throw refusal("damaged_field", { field });
  return knownPart(data, known);
}

/**
 * Unlike `File.text`, a `FileReader` honours a byte order mark, so Notepad's UTF-16 reads right.
 * @param {File} file
 * @returns {Promise<string | null>}
 */
function readText(file) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(typeof reader.result === "string" ? reader.result : null);
    reader.readAsText(file);
  });
}

/** @param {Record<string, unknown>} data */
function damagedField({ version, stars, missed, solved, current, misreadings = {} }) {
  /** @param {unknown} list */
  const isIdList = (list) => Array.isArray(list) && list.every((id) => typeof id === "string");
  /** @type {(table: unknown, isSound: (value: unknown) => boolean) => boolean} */
  const isTableOf = (table, isSound) =>
    table instanceof Object && !Array.isArray(table) && Object.values(table).every(isSound);
  const sound = {
    version: version === VERSION,
    stars: isTableOf(stars, isStarCount),
    missed: isIdList(missed),
    solved: isIdList(solved),
    current: current === null || typeof current === "string",
    misreadings: isTableOf(misreadings, isMisreadingRecord),
  };
  return Object.entries(sound).find(([, isSound]) => !isSound)?.[0];
}

/**
 * @param {CourseProgress} progress
 * @param {{units: string[], cards: string[]}} known
 */
function knownPart({ stars, missed, solved, current, misreadings = {} }, { units, cards }) {
  const unknown = new Set([
    ...[...Object.keys(stars), current ?? units[0]].filter((unit) => !units.includes(unit)),
    ...[...missed, ...solved].filter((card) => !cards.includes(card)),
    ...Object.keys(misreadings).filter((name) => !isMisreading(name)),
    ...Object.values(misreadings).flatMap(({ unit }) => (units.includes(unit) ? [] : unit)),
  ]);
  const progress = {
    stars: Object.fromEntries(Object.entries(stars).filter(([unit]) => units.includes(unit))),
    missed: missed.filter((card) => cards.includes(card)),
    solved: solved.filter((card) => cards.includes(card)),
    current: units.find((unit) => unit === current) ?? null,
    misreadings: newestOf(misreadings),
  };
  return { progress, unknown: [...unknown].map((name) => name.slice(0, MAX_NAME)) };
}
