/** The sixteen tiles, and what a log entry did to them. Which entries are legal is not known here. */

/** @import { Action } from "./types.js" */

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
 * The cells that an action is about. The end of a turn and a hidden Trap have none.
 * @param {Action} action
 */
export function cellsOf(action) {
  return "cells" in action ? action.cells : [];
}

/**
 * @param {Action} action
 * @returns {[string, string][]} Each tile that moved: where from, and where to.
 */
export function slidesOf(action) {
  if (action.verb === "switch") {
    const [one, other] = action.cells;
    return [
      [one, other],
      [other, one],
    ];
  }
  if (action.verb !== "push" && action.verb !== "rotate") return [];
  return action.cells.map((from, index) => [from, action.to[index]]);
}

/**
 * @param {Action} action
 * @returns {string[]} The cells whose tiles turned over.
 */
export function turnedBy(action) {
  return action.verb === "flip" || action.verb === "trap" ? cellsOf(action) : [];
}

/**
 * The same action done backwards.
 * @param {Action} action
 * @returns {Action}
 */
export function reversed(action) {
  if (action.verb !== "push" && action.verb !== "rotate") return action;
  return { ...action, cells: action.to, to: action.cells };
}

/**
 * @param {Tiles} tiles
 * @param {Action} action
 * @returns {Tiles}
 */
export function applyAction(tiles, action) {
  const changed = { ...tiles };
  for (const [from, to] of slidesOf(action)) changed[to] = tiles[from];
  for (const cell of turnedBy(action)) {
    changed[cell] = { ...tiles[cell], face: otherFace(tiles[cell].face) };
  }
  return changed;
}

/**
 * @param {Tiles} tiles
 * @param {Action[]} actions The latest events, oldest first.
 */
export function undoActions(tiles, actions) {
  return actions.map(reversed).reduceRight(applyAction, tiles);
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
 * @param {Action} action
 * @returns {string | undefined}
 */
export function sideOf(action) {
  if (action.verb === "trap") return action.side;
  return action.verb === "push" ? PUSHED_FROM[action.way] : undefined;
}

/**
 * Where an action is marked: on the edge that it comes from, or else amid its tiles.
 * @param {Action} action
 */
export function markerPosition(action) {
  const middle = middleOf(action.verb === "trap" ? CELLS : cellsOf(action));
  return { ...middle, ...EDGES[sideOf(action) ?? ""] };
}
