/** Lines put in order and indented, as a value. A line is known by its place in the given list. */

import { INDENT } from "./typing.js";

/** @typedef {{line: number, depth: number}} Placed */

export const MAX_DEPTH = 5;

/** @param {number} depth */
export const clampDepth = (depth) => Math.min(MAX_DEPTH, Math.max(0, depth));

/**
 * @param {Placed[]} placed
 * @param {number} line
 */
export function without(placed, line) {
  return placed.filter((other) => other.line !== line);
}

/**
 * @param {Placed[]} placed
 * @param {number} line It may be placed already.
 * @param {number} index How many of the other lines come before it.
 * @param {number} depth
 */
export function withLine(placed, line, index, depth) {
  const others = without(placed, line);
  const at = Math.max(0, index);
  return [...others.slice(0, at), { line, depth: clampDepth(depth) }, ...others.slice(at)];
}

/**
 * @param {Placed[]} placed
 * @param {string[]} lines
 */
export function toCode(placed, lines) {
  return placed.map(({ line, depth }) => INDENT.repeat(depth) + lines[line]).join("\n");
}

/**
 * The inverse of `toCode`. Text that is none of the lines is left out.
 * @param {string} code
 * @param {string[]} lines
 */
export function fromCode(code, lines) {
  /** @type {Placed[]} */
  const placed = [];
  for (const written of code.split("\n")) {
    const text = written.trimStart();
    const line = lines.findIndex((one, at) => one === text && !placed.some((p) => p.line === at));
    const depth = clampDepth(Math.floor((written.length - text.length) / INDENT.length));
    if (line >= 0) placed.push({ line, depth });
  }
  return placed;
}
