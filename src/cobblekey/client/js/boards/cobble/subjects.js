/** Which cards and runs of a Cobble table the inspector shows. */

import { mayShowVerdict } from "../cards/deck.js";
import { refusalFacts } from "../cards/refusals.js";
import { wayOf } from "./cells.js";

/** @import { CobbleRun, RefusalJson } from "../../lib/schema.js" */
/** @import { Subject } from "../cards/inspector.js" */
/** @import { CobbleContext } from "./types.js" */

/**
 * @param {CobbleContext} context
 * @param {CobbleRun} run
 * @param {boolean} sent
 * @returns {Subject}
 */
export function subjectOf(context, { action, cards, at, cells }, sent) {
  return {
    action,
    cards,
    at,
    cells,
    way: wayOf({ at, cells }),
    judged: mayShowVerdict(context, sent),
  };
}

/**
 * An Action Card with no run.
 * @param {string} action
 * @param {string} [at]
 * @returns {Subject}
 */
export function bareSubject(action, at) {
  return { action, cards: [], at, judged: false };
}

/**
 * The table's runs as a half-built play would leave them.
 * @param {CobbleRun[]} old
 * @param {CobbleRun[]} changed
 */
export function runsWith(old, changed) {
  const same = (/** @type {CobbleRun} */ a, /** @type {CobbleRun} */ b) =>
    a.at === b.at && a.cells[0] === b.cells[0];
  return [...old.filter((run) => !changed.some((other) => same(run, other))), ...changed];
}

/**
 * The runs that start at a cell or pass through it.
 * @param {CobbleRun[]} runs
 * @param {string} cell
 */
export function runsAt(runs, cell) {
  return runs.filter(({ at, cells }) => at === cell || cells.includes(cell));
}

/**
 * The cells that a refusal points at: the card that the code stopped on, if it names one.
 * @param {RefusalJson | null} refusal
 * @returns {string[]}
 */
export function blamedCells(refusal) {
  const { cells = [], index } = refusalFacts(refusal);
  return index !== undefined && cells[index] ? [cells[index]] : cells;
}
