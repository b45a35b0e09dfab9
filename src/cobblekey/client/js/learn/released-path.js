/** Stars for work on the six-step learning path that came before the course. */

import { readOwn } from "../classes/own-storage.js";

/** The units that each step covered. None of the steps taught the unit on variables. */
const UNITS_BY_STEP = {
  condition: ["equals", "comparisons", "if-else", "and-or"],
  switch: ["match"],
  for: ["totals", "for-loops"],
  while: ["while-loops"],
  data: ["lists", "dicts"],
  function: ["functions"],
};
/**
 * How many of a step's nine puzzles earn one star, and two. The path allowed any number of misses,
 * so it earns no third.
 */
const PUZZLES_FOR_STARS = [3, 9];

/**
 * The path's keys are only read, so nothing has to be migrated or can be counted twice.
 * @returns {Record<string, number>} By unit id, for each step that was begun.
 */
export function starsFromPath() {
  const entries = Object.entries(UNITS_BY_STEP).flatMap(([step, units]) => {
    const done = readOwn(`path.${step}`);
    if (!Number.isInteger(done) || done < 1) return [];
    const stars = PUZZLES_FOR_STARS.filter((needed) => done >= needed).length;
    return units.map((unit) => [unit, stars]);
  });
  return Object.fromEntries(entries);
}
