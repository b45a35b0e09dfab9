/** The addresses of the set items that need a page to themselves. */

import { url } from "../../lib/urls.js";

/** @import { NextExercise, NextPuzzle } from "../../lib/schema.js" */

/**
 * @param {string} code The class's.
 * @param {number} task
 * @param {NextExercise | NextPuzzle} next
 */
export function itemAddress(code, task, next) {
  if ("exercise" in next) return url(`/c/${code}/writing/${task}/${next.item}`);
  const { kind, seed, level, item, topic } = next;
  return url(`/puzzles/${kind}/${seed}`, { level, set: [code, task, item].join("."), topic });
}
