/** Which cards and runs of a Cobble table the inspector shows. */

import { mayShowVerdict } from "../cards/deck.js";
import { wayOf } from "./cells.js";

/** @import { BoardContext } from "../../table/board.js" */
/** @import { Refusal, Run } from "../cards/draft-guide.js" */
/** @import { Subject } from "../cards/inspector.js" */

/**
 * @param {BoardContext} context
 * @param {Run} run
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
 * @param {Run[]} old
 * @param {Run[]} changed
 */
export function runsWith(old, changed) {
  const same = (/** @type {Run} */ a, /** @type {Run} */ b) =>
    a.at === b.at && a.cells[0] === b.cells[0];
  return [...old.filter((run) => !changed.some((other) => same(run, other))), ...changed];
}

/**
 * The runs that start at a cell or pass through it.
 * @param {Run[]} runs
 * @param {string} cell
 */
export function runsAt(runs, cell) {
  return runs.filter(({ at, cells }) => at === cell || cells.includes(cell));
}

/**
 * The cells that a refusal points at: the card that the code stopped on, if it names one.
 * @param {Refusal | null} refusal
 * @returns {string[]}
 */
export function blamedCells(refusal) {
  const { cells = [], index } = refusal?.facts ?? {};
  return cells[index] ? [cells[index]] : cells;
}
