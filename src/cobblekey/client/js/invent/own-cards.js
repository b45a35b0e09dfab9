/** The cards that a child alone has invented. They are kept in the browser. */

import { freeId } from "../decks/widgets.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @import { CardDeckDraft } from "../lib/schema.js" */

/** @typedef {{card: number, kind: string, title: string, code: string, points: number}} OwnCard */

/** Copies in all. With fewer, a short game could end before one of the child's cards turns up. */
const MIN_SHUFFLED_IN = 12;

/** @returns {OwnCard[]} The oldest first. */
export function ownCards() {
  const cards = readStored("invented");
  return Array.isArray(cards) ? cards.filter((card) => typeof card?.code === "string") : [];
}

/** @param {OwnCard[]} cards */
export function saveOwnCards(cards) {
  writeStored("invented", cards);
}

/**
 * @param {CardDeckDraft} deck
 * @returns {CardDeckDraft}
 */
export function withOwnCards(deck) {
  const cards = ownCards();
  const copies = Math.ceil(MIN_SHUFFLED_IN / cards.length);
  const actions = [...deck.actions];
  for (const { kind, title, code, points } of cards) {
    // A deck read from a record has "My1a" for a copy of "My1".
    const taken = actions.map(({ id }) => id.replace(/[a-z]$/, ""));
    const blank = { face: [], concept: "", level: 0 };
    actions.push({ id: freeId("My", taken), kind, title, code, points, copies, ...blank });
  }
  return { ...deck, actions };
}
