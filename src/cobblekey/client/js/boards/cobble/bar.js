/** The foot of the Cobble table: what to do next, the score preview and the buttons. */

import { h, symbol } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { clothButton } from "../cards/buttons.js";
import { PILES } from "../cards/deck.js";

/** @import { CobbleGuide, CobbleRun } from "../../lib/schema.js" */
/** @import { Deck } from "../cards/deck.js" */
/** @import { DraftGuide } from "../cards/draft-guide.js" */
/** @import { Turn } from "./turn.js" */
/** @import { CobbleTable } from "./types.js" */

/**
 * @typedef {object} TurnState
 * @property {CobbleTable} table
 * @property {Deck} deck
 * @property {Turn} turn
 * @property {DraftGuide<CobbleGuide>} draftGuide
 * @property {string | undefined} picked The card.
 * @property {boolean} sending
 */

/**
 * @typedef {object} Actions
 * @property {() => unknown} play
 * @property {() => unknown} undo
 * @property {() => unknown} pass
 * @property {(on: boolean) => unknown} exchange
 */

/**
 * What to do next. Null while the guide is loading, so that the hint does not flicker.
 * @param {TurnState} turnState
 */
export function hint({ table, deck, turn, draftGuide, picked }) {
  /** @param {string} key */
  const hinted = (key) =>
    say(`cobble.hint.${key}`, {
      card: picked ? deck.mention(picked) : undefined,
      points: draftGuide.points,
    });
  if (turn.toDraw.length > 0) return hinted("draw");
  if (turn.exchanging) return hinted(picked ? "exchange_pile" : "exchange_pick");
  if (draftGuide.loading) return null;
  const more = Object.keys(draftGuide.steps).length > 0;
  const kickoff = Object.keys(table.view.table).length === 0 && turn.placed.length === 0;
  if (picked && draftGuide.steps[picked])
    return hinted(draftGuide.complete ? "place_or_play" : "place");
  if (kickoff) return hinted(cannotStart(table, draftGuide) ? "cannot_start" : "kickoff");
  if (picked) return hinted("nowhere");
  if (draftGuide.complete) return hinted(more ? "more_or_play" : "ready");
  if (turn.placed.length > 0) return hinted(more ? "more" : "dead_end");
  return hinted(more ? "pick" : "stuck");
}

/**
 * Before the kickoff, the rules allow a pass only to a hand that cannot start.
 * @param {CobbleTable} table
 * @param {DraftGuide<CobbleGuide>} draftGuide
 */
export function cannotStart(table, draftGuide) {
  const begun = Object.keys(table.view.table).length > 0;
  return !begun && (draftGuide.current?.others.includes("pass") ?? false);
}

/**
 * @param {TurnState} turnState
 * @param {Actions} actions
 */
export function buttons({ table, turn, draftGuide, sending }, actions) {
  const off = !table.myTurn || sending;
  if (turn.toDraw.length > 0) {
    const label = say("cobble.draw", { count: turn.toDraw.length });
    return [clothButton("draw", label, actions.play, { off, main: true })];
  }
  const stocked = PILES.filter((pile) => table.view.piles[pile] > 0);
  if (turn.exchanging) {
    const cancel = clothButton("cancel", say("cards.cancel"), () => actions.exchange(false));
    return [stocked.map(pileButton), cancel];
  }
  const { points } = draftGuide;
  const label = draftGuide.complete ? say("cobble.play_for", { points }) : say("cobble.play");
  const begun = Object.keys(table.view.table).length > 0;
  const empty = turn.placed.length === 0;
  return [
    clothButton("undo", say("cards.undo"), actions.undo, { off: empty || sending, icon: "undo" }),
    clothButton("play", label, actions.play, { off: off || empty, main: true }),
    clothButton("exchange", say("cards.exchange"), () => actions.exchange(true), {
      off: off || !begun || stocked.length === 0,
      icon: "swap",
    }),
    clothButton("pass", say("cards.pass"), actions.pass, { off }),
  ];
}

/** @param {string} pile */
function pileButton(pile) {
  return h(
    "button",
    {
      type: "button",
      class: "button button--cloth button--pile",
      "data-place": `pile:${pile}`,
      "aria-label": `${say(`cards.pile.${pile}`)}: ${say("cobble.exchange_for", { pile })}`,
    },
    symbol(`back-${pile}`, { class: "pile__back" }),
    say(`cards.pile.${pile}`),
  );
}

/**
 * The cards about to be drawn, face down in the hand.
 * @param {Turn} turn
 * @param {() => void} redraw
 */
export function backs(turn, redraw) {
  return turn.toDraw.map((pile, index) =>
    h(
      "button",
      {
        type: "button",
        class: "hand__card hand__card--back",
        "data-key": `back:${index}`,
        "data-rove": `back:${index}`,
        "data-pile": pile,
        "aria-label": say("cobble.to_draw", { pile }),
        "aria-disabled": !turn.canChangePile(index),
        onclick: () => {
          turn.changePile(index);
          redraw();
        },
      },
      h("span", { class: "face face--tall" }, symbol(`back-${pile}`)),
      h("span", { class: "hand__tag" }, say(`cards.pile.${pile}`)),
    ),
  );
}

/**
 * @param {Deck} deck
 * @param {CobbleRun[]} runs Those that the play would score.
 */
export function preview(deck, runs) {
  const total = (/** @type {CobbleRun[]} */ some) => some.reduce((sum, run) => sum + run.points, 0);
  const named = (/** @type {CobbleRun} */ { action, points }) =>
    say("cobble.for_run", { points, name: deck.name(action) });
  const [first, ...rest] = runs;
  if (!first) return h("div", { class: "preview" });
  const { kind, points } = deck.action(first.action);
  const others = () => say("cobble.for_runs", { points: total(rest), count: rest.length });
  const lines =
    rest.length === 0
      ? [
          say("cobble.for_action", { points, kind }),
          say("cobble.for_cards", { points: first.points - points }),
        ]
      : [named(first), rest.length === 1 ? named(rest[0]) : others()];
  return h(
    "div",
    { class: "preview" },
    h("b", { class: "preview__points" }, `+${total(runs)}`),
    h(
      "span",
      { class: "preview__why" },
      lines.map((line) => h("span", null, line)),
    ),
  );
}
