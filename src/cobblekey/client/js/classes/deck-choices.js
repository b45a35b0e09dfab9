/** The decks that a teacher can choose for a lesson: the class's, and those in this browser. */

import { MAX_NAME } from "../decks/files.js";
import { ApiError, request } from "../lib/api.js";
import { canUse, decksFor } from "../lib/decks.js";
import { say } from "../lib/i18n.js";
import { classAuth } from "./credentials.js";

/** @import { SavedDeck } from "../lib/decks.js" */
/** @import { ClassDecks, GameJson } from "../lib/schema.js" */

/** The id of the deck of approved cards. */
const CLASS_DECK = "class";

/** @param {Pick<SavedDeck, "name" | "material">} deck */
export function storeDeck({ name, material }) {
  const body = { name: name.slice(0, MAX_NAME), material };
  return request("POST", "/api/classes/{code}/decks", {
    ...classAuth("teacher"),
    body,
    slow: true,
  });
}

/** @param {() => void} onChange Called when the class's decks have changed. */
export function createDeckChoices(onChange) {
  /** @type {ClassDecks} */
  let listing = { decks: [], approved: 0 };

  /** @param {Promise<ClassDecks>} response If it fails, the choices stay as they were. */
  async function take(response) {
    try {
      const { decks, approved } = await response;
      if (JSON.stringify({ decks, approved }) === JSON.stringify(listing)) return;
      listing = { decks, approved };
      onChange();
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
    }
  }

  const refresh = () => take(request("GET", "/api/classes/{code}/decks", classAuth("teacher")));
  refresh();
  // The Cards tab may be open beside this page, or have been visited since.
  addEventListener("focus", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());

  return {
    /**
     * @param {GameJson} game
     * @returns {string[][]} Each is a value and its label.
     */
    list(game) {
      const { decks, approved: count } = listing;
      const hasClassDeck = game.has_card_code && count > 0;
      return [
        ...(hasClassDeck ? [[CLASS_DECK, say("class_cards.in_menu", { count })]] : []),
        ...decks.filter((deck) => canUse(game, deck)).map(({ id, name }) => [id, name]),
        ...decksFor(game).map((deck) => [deck.id, say("class_cards.decks.local", deck)]),
      ];
    },

    /**
     * @param {string} value
     * @returns {string | null} A request's `deck_id`, or null if the deck is not the class's.
     */
    idOf: (value) =>
      value === CLASS_DECK || listing.decks.some(({ id }) => id === value) ? value : null,

    /** @param {SavedDeck} deck One from this browser, which the class keeps once it has used it. */
    keep: (deck) => take(storeDeck(deck)),
  };
}
