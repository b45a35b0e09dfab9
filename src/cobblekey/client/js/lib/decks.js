/** The decks that this browser keeps. The server stores none, so an export is the safe copy. */

import { randomKey } from "./api.js";
import { readStored, writeStored } from "./storage.js";

/** @typedef {"cards" | "codinca"} Kind */

/**
 * @typedef {object} SavedDeck
 * @property {string} id
 * @property {string} name
 * @property {any} material What the API takes as the option `deck`, or `data` for Codinca.
 */

/** @typedef {SavedDeck & {kind: Kind}} KeptDeck */

/**
 * A deck may be half written, so the server can still refuse it.
 * @param {Kind} kind
 * @returns {SavedDeck[]} The newest first.
 */
export function savedDecks(kind) {
  return allDecks()
    .filter((deck) => deck.kind === kind)
    .map(({ id, name, material }) => ({ id, name, material }));
}

/** @returns {KeptDeck[]} */
export function allDecks() {
  const decks = readStored("decks");
  if (!Array.isArray(decks)) return [];
  return decks.filter((deck) => typeof deck?.id === "string" && deck.material);
}

/**
 * @param {Kind} kind
 * @param {string} name
 * @param {any} material
 * @returns {KeptDeck} A deck that is not kept yet.
 */
export function newDeck(kind, name, material) {
  return { id: randomKey().slice(0, 12), kind, name, material };
}

/**
 * @param {KeptDeck} deck
 * @returns {boolean} Whether it will outlast this page.
 */
export function keepDeck(deck) {
  const decks = allDecks();
  const at = decks.findIndex(({ id }) => id === deck.id);
  if (at < 0) decks.unshift(deck);
  else decks[at] = deck;
  return writeStored("decks", decks);
}

/** @param {string} id */
export function forgetDeck(id) {
  const others = allDecks().filter((deck) => deck.id !== id);
  writeStored("decks", others);
}
