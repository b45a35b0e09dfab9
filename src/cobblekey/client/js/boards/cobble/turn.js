/** A Cobble player's turn as it is being built: cards put down, an exchange, or a draw. */

import { ASTERISK } from "../cards/deck.js";

/** @import { Deck } from "../cards/deck.js" */
/** @import { Hand, HeldCard } from "../cards/hand.js" */
/** @import { CobbleContext, CobbleEvent } from "./types.js" */

/** @typedef {HeldCard & {cell: string}} PlacedCard */
/** @typedef {ReturnType<typeof createTurn>} Turn */

const FULL_HAND = 6;

/**
 * @param {CobbleContext} context
 * @param {Deck} deck
 * @param {Hand} hand
 */
export function createTurn(context, deck, hand) {
  /** @type {PlacedCard[]} */
  let placed = [];
  /** @type {string[]} The pile that each card is to be drawn from. */
  let toDraw = [];

  /** @param {string[]} piles */
  const drawOf = (piles) => ({
    number: piles.filter((pile) => pile === "number").length,
    action: piles.filter((pile) => pile === "action").length,
  });

  /** @param {string[]} piles */
  function canDraw(piles) {
    const asked = drawOf(piles);
    const left = context.table.view.piles;
    return asked.number <= left.number && asked.action <= left.action;
  }

  /** The default draw restores the split that the hand was dealt with: half Action Cards. */
  function usualDraw() {
    const { number, action } = context.table.view.piles;
    const count = Math.min(FULL_HAND - hand.cards.length, number + action);
    const short = FULL_HAND / 2 - hand.cards.filter(({ card }) => deck.isAction(card)).length;
    const actions = Math.min(Math.max(short, count - number, 0), action, count);
    return Array.from({ length: count }, (_, at) => (at < count - actions ? "number" : "action"));
  }

  /** @param {number} index */
  function otherPileFor(index) {
    const piles = [...toDraw];
    piles[index] = piles[index] === "number" ? "action" : "number";
    return piles;
  }

  const turn = {
    exchanging: false,

    get placed() {
      return placed;
    },
    get toDraw() {
      return toDraw;
    },
    get draft() {
      return placed.map(({ cell, card }) => `${cell}=${card}`);
    },
    get drawMove() {
      const { number, action } = drawOf(toDraw);
      return `draw ${number} ${action}`;
    },
    get hasChoice() {
      const { number, action } = context.table.view.piles;
      return number > 0 && action > 0 && toDraw.length < number + action;
    },

    /**
     * Catch up with the table. A plan survives other players' moves unless they take its cells.
     * @param {CobbleEvent[]} newEvents
     */
    sync(newEvents) {
      const { view, seat, myTurn, is_over } = context.table;
      const passed = newEvents.some((event) => event.verb === "pass" && event.seat === seat);
      hand.sync(view.hand, placed);
      const free = (/** @type {PlacedCard} */ { cell, card }) =>
        !view.table[cell] ||
        (view.table[cell] === ASTERISK && placed.length === 1 && card !== ASTERISK);
      if (is_over || passed || !placed.every((one) => hand.find(one.id) && free(one))) placed = [];
      if (!myTurn || view.phase !== "play") turn.exchanging = false;
      if (!myTurn || view.phase !== "draw") toDraw = [];
      else if (toDraw.length === 0) toDraw = usualDraw();
    },

    /**
     * @param {HeldCard} held
     * @param {string} cell
     */
    put(held, cell) {
      placed = [...placed, { ...held, cell }];
    },

    /** @param {PlacedCard[]} cards */
    lift(...cards) {
      placed = placed.filter((one) => !cards.includes(one));
    },

    /** @param {number} index */
    canChangePile: (index) => canDraw(otherPileFor(index)),

    /** @param {number} index */
    changePile(index) {
      if (turn.canChangePile(index)) toDraw = otherPileFor(index);
    },
  };
  return turn;
}
