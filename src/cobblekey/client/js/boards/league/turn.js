/** A League player's turn as it is being built: a solution, or the cards to give or discard. */

import { moved } from "../cards/hand.js";

/** @import { Hand, HeldCard } from "../cards/hand.js" */
/** @import { LeagueContext, LeagueEvent } from "./types.js" */

/** @typedef {ReturnType<typeof createTurn>} Turn */

const FULL_HAND = 6;
const GIFT = 2;

/**
 * @param {LeagueContext} context
 * @param {Hand} hand
 */
export function createTurn(context, hand) {
  /** @type {HeldCard[]} */
  let slots = [];
  let phase = "play";

  const turn = {
    /** @type {string | null} */
    action: null,

    get slots() {
      return slots;
    },

    /** "give" or "discard" while this seat must, and otherwise "play". */
    get phase() {
      return phase;
    },

    /** How many cards must be given or discarded. */
    get owed() {
      const spare = hand.cards.length - FULL_HAND;
      if (phase === "give") return Math.min(GIFT, spare);
      return phase === "discard" ? spare : 0;
    },

    /** The Action Cards that this seat may solve. */
    get open() {
      const { seat, view } = context.table;
      return seat === null ? [] : [...view.own[seat], ...view.community];
    },

    get draft() {
      return turn.action ? [turn.action, ...slots.map(({ card }) => card)] : [];
    },

    /**
     * Catch up with the table. A plan survives other players' moves unless they take its card.
     * @param {LeagueEvent[]} newEvents
     */
    sync(newEvents) {
      const { view, seat, myTurn, is_over } = context.table;
      const passed = newEvents.some((event) => event.verb === "pass" && event.seat === seat);
      hand.sync(view.hand, slots);
      const before = phase;
      phase = myTurn && !view.pending ? view.phase : "play";
      const taken = turn.action !== null && !turn.open.includes(turn.action);
      if (
        is_over ||
        passed ||
        taken ||
        phase !== before ||
        !slots.every(({ id }) => hand.find(id))
      ) {
        turn.clear();
      }
    },

    clear() {
      turn.action = null;
      slots = [];
    },

    /** @param {HeldCard} held */
    add(held) {
      slots = [...slots, held];
    },

    /** @param {string} id */
    remove(id) {
      slots = slots.filter((one) => one.id !== id);
    },

    /**
     * @param {string} id
     * @param {string} onto
     */
    reorder(id, onto) {
      slots = moved(slots, id, onto);
    },
  };
  return turn;
}
