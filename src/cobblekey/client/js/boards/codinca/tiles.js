/** The sixteen tiles, and what a log entry did to them. Which entries are legal is not known here. */

/** @import { LogEvent } from "../../table/board.js" */

/** @typedef {{element: string, face: string}} Tile */
/** @typedef {Record<string, Tile>} Tiles By cell, such as "a1". */

export const COLUMNS = [..."abcd"];
export const ROWS = [..."4321"];
export const CELLS = ROWS.flatMap((row) => COLUMNS.map((column) => column + row));

/** @type {Record<string, string>} */
const ELEMENTS = { e: "earth", a: "air", f: "fire", w: "water" };

/**
 * @param {string[]} rows As a view has them: the top one first, with gold in upper case.
 * @returns {Tiles}
 */
export function readTiles(rows) {
  const tiles = [...rows.join("")].map((letter, index) => {
    const lower = letter.toLowerCase();
    return [CELLS[index], { element: ELEMENTS[lower], face: letter === lower ? "stone" : "gold" }];
  });
  return Object.fromEntries(tiles);
}

/** @param {string} face */
export function otherFace(face) {
  return face === "gold" ? "stone" : "gold";
}

/**
 * @param {LogEvent} event
 * @returns {[string, string][]} Each tile that moved: where from, and where to.
 */
export function slidesOf({ verb, cells, to }) {
  const ends = verb === "switch" ? [cells[1], cells[0]] : (to ?? []);
  return ends.map((/** @type {string} */ end, /** @type {number} */ index) => [cells[index], end]);
}

/**
 * @param {LogEvent} event
 * @returns {string[]} The cells whose tiles turned over.
 */
export function turnedBy({ verb, cells = [] }) {
  return verb === "flip" || verb === "trap" ? cells : [];
}

/**
 * The same action done backwards.
 * @param {LogEvent} event
 * @returns {LogEvent}
 */
export function reversed(event) {
  return event.to ? { ...event, cells: event.to, to: event.cells } : event;
}

/**
 * @param {Tiles} tiles
 * @param {LogEvent} event
 * @returns {Tiles}
 */
export function applyEvent(tiles, event) {
  const changed = { ...tiles };
  for (const [from, to] of slidesOf(event)) changed[to] = tiles[from];
  for (const cell of turnedBy(event)) {
    changed[cell] = { ...tiles[cell], face: otherFace(tiles[cell].face) };
  }
  return changed;
}

/**
 * @param {Tiles} tiles
 * @param {LogEvent[]} events The latest events, oldest first.
 */
export function undoEvents(tiles, events) {
  return events.map(reversed).reduceRight(applyEvent, tiles);
}

/**
 * The middle of some cells, measured in cells from the top left of the board.
 * @param {string[]} cells
 */
export function middleOf(cells) {
  /** @type {(names: string[], part: number) => number} */
  const mean = (names, part) =>
    cells.reduce((sum, cell) => sum + names.indexOf(cell[part]), 0) / cells.length + 0.5;
  return { x: mean(COLUMNS, 0), y: mean(ROWS, 1) };
}

/**
 * @param {string} one
 * @param {string} other
 */
export function touching(one, other) {
  const [a, b] = [middleOf([one]), middleOf([other])];
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) === 1;
}

/** @type {Record<string, {x?: number, y?: number}>} */
const EDGES = { south: { y: 4 }, west: { x: 0 }, north: { y: 0 }, east: { x: 4 } };
/** @type {Record<string, string>} */
const PUSHED_FROM = { up: "south", right: "west", down: "north", left: "east" };

/**
 * The side of the board that a push or a Trap comes from.
 * @param {LogEvent} event
 * @returns {string | undefined}
 */
export function sideOf({ side, way }) {
  return side ?? PUSHED_FROM[way];
}

/**
 * Where an action is marked: on the edge that it comes from, or else amid its tiles.
 * @param {LogEvent} event
 */
export function markerPosition(event) {
  const middle = middleOf(event.verb === "trap" ? CELLS : event.cells);
  return { ...middle, ...EDGES[sideOf(event) ?? ""] };
}
