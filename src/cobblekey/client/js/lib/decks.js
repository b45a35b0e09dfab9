/** The decks saved in this browser. The server stores none, so an export is the only backup. */

import { randomKey } from "./api.js";
import { readStored, writeStored } from "./storage.js";

/** @import { CodincaDataJson, CardDeckDraft, GameJson } from "./schema.js" */

/**
 * `material` is what a game's `material_option` takes. It may be half written, so the server can
 * still refuse it.
 * @typedef {{kind: "cards", material: CardDeckDraft} | {kind: "codinca", material: CodincaDataJson}} Contents
 */

/** @typedef {Contents & {id: string, name: string}} SavedDeck */

/**
 * The games with card code share one kind of deck. Any other game's decks are named after it.
 * @param {GameJson} game
 * @param {SavedDeck} deck
 */
export function canUse(game, deck) {
  return deck.kind === (game.has_card_code ? "cards" : game.game);
}

/** @param {GameJson} game */
export function decksFor(game) {
  return allDecks().filter((deck) => canUse(game, deck));
}

/** @returns {SavedDeck[]} The newest first. */
export function allDecks() {
  const decks = readStored("decks");
  if (!Array.isArray(decks)) return [];
  return decks.filter((deck) => typeof deck?.id === "string" && deck.material);
}

/**
 * @param {string} name
 * @param {Contents} contents
 * @returns {SavedDeck} A deck that is not saved yet.
 */
export function newDeck(name, contents) {
  return { id: randomKey().slice(0, 12), name, ...contents };
}

/**
 * @param {SavedDeck} deck
 * @returns {boolean} False if it is only in memory.
 */
export function saveDeck(deck) {
  const decks = allDecks();
  const index = decks.findIndex(({ id }) => id === deck.id);
  if (index < 0) decks.unshift(deck);
  else decks[index] = deck;
  return writeStored("decks", decks);
}

/** @param {string} id */
export function removeDeck(id) {
  const others = allDecks().filter((deck) => deck.id !== id);
  writeStored("decks", others);
}
