/** Progress through the course as a file. docs/puzzles.md describes the format. */

import { saveFile } from "../lib/download.js";
import { say } from "../lib/i18n.js";
import { isFinish, isStarCount } from "./course-progress.js";
import { isMisreading, isMisreadingRecord, newestOf } from "./misreading-progress.js";

/** @import { CourseProgress } from "./course-progress.js" */

const FORMAT = "cobblekey-progress";
const VERSION = 1;
/** A finished course takes under 100 KB. */
const MAX_BYTES = 200_000;
/** How much of an unknown unit's or card's name a message repeats. */
const MAX_NAME = 30;

/** Its message is for the person who picked the file. */
export class BadProgressFile extends Error {}

/**
 * @param {CourseProgress} progress
 * @returns {string} The file's name.
 */
export function saveProgressFile(progress) {
  const text = JSON.stringify({ format: FORMAT, version: VERSION, ...progress }, null, 2);
  const day = new Date().toISOString().slice(0, 10);
  const name = `${FORMAT}-${day}.json`;
  saveFile(new Blob([text, "\n"], { type: "application/json" }), name);
  return name;
}

/**
 * Throws `BadProgressFile`.
 * @param {File} file
 * @returns {Promise<CourseProgress>} It may name units and cards that this release lacks.
 */
export async function readProgressFile(file) {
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
  return data;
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
function damagedField({
  version,
  stars,
  missed,
  solved,
  current,
  misreadings = {},
  finished = {},
}) {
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
    finished: isTableOf(finished, isFinish),
  };
  return Object.entries(sound).find(([, isSound]) => !isSound)?.[0];
}

/**
 * @param {CourseProgress} progress
 * @param {{units: string[], cards: string[]}} known The ids that this release has.
 * @returns {{progress: CourseProgress, unknown: string[]}} `unknown` ids are left out.
 */
export function knownPart(
  { stars, missed, solved, current, misreadings = {}, finished = {} },
  { units, cards },
) {
  /** @type {<Value>(table: Record<string, Value>) => Record<string, Value>} */
  const ofKnownUnits = (table) =>
    Object.fromEntries(Object.entries(table).filter(([unit]) => units.includes(unit)));
  const unknown = new Set([
    ...[...Object.keys(stars), current ?? units[0]].filter((unit) => !units.includes(unit)),
    ...[...missed, ...solved].filter((card) => !cards.includes(card)),
    ...Object.keys(misreadings).filter((name) => !isMisreading(name)),
    ...Object.values(misreadings).flatMap(({ unit }) => (units.includes(unit) ? [] : unit)),
  ]);
  const progress = {
    stars: ofKnownUnits(stars),
    missed: missed.filter((card) => cards.includes(card)),
    solved: solved.filter((card) => cards.includes(card)),
    current: units.find((unit) => unit === current) ?? null,
    misreadings: newestOf(misreadings),
    finished: ofKnownUnits(finished),
  };
  return { progress, unknown: [...unknown].map((name) => name.slice(0, MAX_NAME)) };
}
