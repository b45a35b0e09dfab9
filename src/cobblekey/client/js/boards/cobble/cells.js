/** Cells of the table, named "x,y" as in the notation. */

import { say } from "../../lib/i18n.js";

/** @import { CobbleRun } from "../../lib/schema.js" */

/** At full size, in pixels: from one cell to the next, and across a card. */
export const PITCH = 84;
export const CARD = 74;
export const ORIGIN = "0,0";

/** @param {string} cell */
export function pointOf(cell) {
  const [x, y] = cell.split(",").map(Number);
  return { x, y };
}

/** @param {string} cell */
export function neighbours(cell) {
  const { x, y } = pointOf(cell);
  return [`${x + 1},${y}`, `${x},${y + 1}`, `${x - 1},${y}`, `${x},${y - 1}`];
}

/**
 * The way that a run is read.
 * @param {Pick<CobbleRun, "at" | "cells">} run
 */
export function wayOf({ at, cells }) {
  return ["right", "down", "left", "up"][neighbours(at).indexOf(cells[0])];
}

/** @param {string[]} cells */
export function boundsOf(cells) {
  const points = cells.map(pointOf);
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, across: Math.max(...xs) - left + 1, down: Math.max(...ys) - top + 1 };
}

/**
 * Counted from the first Action Card, so that a cell keeps its name as the table grows.
 * @param {string} cell
 */
export function cellName(cell) {
  return say("cobble.cell", pointOf(cell));
}
