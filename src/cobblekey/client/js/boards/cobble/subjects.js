/** Which cards and runs of a Cobble table the inspector shows. */

import { mayShowVerdict } from "../cards/deck.js";
import { refusalFacts } from "../cards/refusals.js";
import { wayOf } from "./cells.js";

/** @import { CobbleRun, RefusalJson } from "../../lib/schema.js" */
/** @import { Deck } from "../cards/deck.js" */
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
 * The runs through some cells, or else an Action Card that has just been put on one of them.
 * @param {CobbleContext} context
 * @param {Deck} deck
 * @param {string[]} cells
 * @param {{runs: CobbleRun[], cards: Record<string, {card: string}>}} unscored
 * @returns {Subject[]}
 */
export function subjectsAt(context, deck, cells, unscored) {
  const { view } = context.table;
  const planned = view.pending ? [] : unscored.runs;
  const all = runsWith(view.runs, unscored.runs);
  const runs = [...new Set(cells.flatMap((cell) => runsAt(all, cell)))];
  const lone = cells.find((cell) => deck.isAction(unscored.cards[cell]?.card));
  if (lone && runs.length === 0) return [bareSubject(unscored.cards[lone].card, lone)];
  return runs.map((run) => subjectOf(context, run, !planned.includes(run)));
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
