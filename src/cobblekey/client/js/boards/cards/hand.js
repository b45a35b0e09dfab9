/** A seat's hand, in the order that the player keeps it. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { memo } from "../../lib/patch.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { TableInfo } from "../../table/types.js" */
/** @import { Deck } from "./deck.js" */

/**
 * Two copies of a card differ in `id`, which names it as a piece and as a place.
 * @typedef {{id: string, card: string}} HeldCard
 */

/** @typedef {ReturnType<typeof createHand>} Hand */

/** @param {Deck} deck */
export function createHand(deck) {
  /** @type {HeldCard[]} */
  let held = [];
  let dealt = 0;

  /**
   * @param {HeldCard} one
   * @param {boolean} inPlay
   */
  function button({ id, card }, inPlay) {
    const label = deck.label(card);
    return h(
      "button",
      {
        type: "button",
        class: ["hand__card", inPlay && "hand__card--ghost"],
        "data-key": id,
        "data-card": card,
        "data-place": id,
        "data-piece": inPlay ? null : id,
        "data-slide": inPlay ? null : id,
        "aria-label": inPlay ? say("cards.in_play", { card: label }) : label,
      },
      deck.face(card, true),
    );
  }

  return {
    get cards() {
      return held;
    },

    /** @param {string | null | undefined} id */
    find: (id) => held.find((one) => one.id === id),

    /**
     * One held card for each that is named, if the hand has them all.
     * @param {string[]} cards
     */
    take(cards) {
      const left = [...held];
      const found = [];
      for (const card of cards) {
        const at = left.findIndex((one) => one.card === card);
        if (at >= 0) found.push(...left.splice(at, 1));
      }
      return found.length === cards.length ? found : [];
    },

    /**
     * Match the view's hand. Cards keep their places, and new ones join on the right.
     * @param {string[]} cards
     * @param {HeldCard[]} inPlay Of two copies, these are the first to leave.
     */
    sync(cards, inPlay) {
      const unmatched = [...cards].sort(
        (a, b) => Number(deck.isAction(a)) - Number(deck.isAction(b)),
      );
      const played = held.filter((one) => inPlay.some(({ id }) => id === one.id));
      const unplayed = held.filter((one) => !played.includes(one));
      const staying = new Set();
      for (const one of [...unplayed, ...played]) {
        const at = unmatched.indexOf(one.card);
        if (at < 0) continue;
        unmatched.splice(at, 1);
        staying.add(one);
      }
      held = held.filter((one) => staying.has(one));
      for (const card of unmatched) held.push({ id: `hand:${dealt++}`, card });
    },

    /**
     * @param {string} id
     * @param {string} onto
     */
    reorder(id, onto) {
      held = moved(held, id, onto);
    },

    /**
     * @param {HeldCard[]} inPlay Each leaves a faded placeholder in the hand.
     * @param {Child} [extra] Shown after the cards.
     */
    draw(inPlay, extra) {
      const out = new Set(inPlay.map(({ id }) => id));
      return h(
        "div",
        { class: "hand", role: "group", "data-group": true, "aria-label": say("cards.hand") },
        held.map((one) => {
          // A card's name and face change with the help level.
          const inputs = [one.card, out.has(one.id), deck.name(one.card)];
          return memo("button", one.id, inputs, () => button(one, out.has(one.id)));
        }),
        extra,
      );
    },
  };
}

/** @param {TableInfo} table */
export function handTitle({ seat, is_over }) {
  if (seat !== null) return say("cards.hand");
  return is_over ? "" : say("cards.watching");
}

/**
 * A row of cards with one of them moved to where another is.
 * @template {HeldCard} T
 * @param {T[]} row
 * @param {string} id
 * @param {string} onto
 */
export function moved(row, id, onto) {
  const [from, to] = [id, onto].map((wanted) => row.findIndex((one) => one.id === wanted));
  if (from < 0 || to < 0) return row;
  const after = [...row];
  const [card] = after.splice(from, 1);
  after.splice(to, 0, card);
  return after;
}
