/** The decks saved in this browser. Only a class keeps a copy on the server. */

import { randomKey } from "./api.js";
import { readStored, writeStored } from "./storage.js";

/** @import { CodincaDataJson, CardDeckDraft, DeckReport, GameJson } from "./schema.js" */

/**
 * `material` is what a game's `material_option` takes. It may be half written, so the server can
 * still refuse it.
 * @typedef {{kind: "cards", material: CardDeckDraft} | {kind: "codinca", material: CodincaDataJson}} Contents
 */

/** @typedef {Contents & {id: string, name: string}} SavedDeck */

const KEPT = "decks";
/** Decks that there was no room for. They are stored apart, so that the others stay safe. */
const OVERFLOW = "decks.overflow";

/**
 * @param {Pick<DeckReport, "kind" | "material">} report
 * @returns {Contents | null} Null if its faults leave nothing to edit.
 */
export function contentsOf({ kind, material }) {
  // The schema does not tie the material's type to the kind, but the server does.
  return material && /** @type {Contents} */ ({ kind, material });
}

/**
 * The games with card code share one kind of deck. Any other game's decks are named after it.
 * @param {GameJson} game
 * @param {Pick<SavedDeck, "kind">} deck
 */
export function canUse(game, deck) {
  return deck.kind === (game.has_card_code ? "cards" : game.game);
}

/** @param {GameJson} game */
export function decksFor(game) {
  return allDecks().filter((deck) => canUse(game, deck));
}

/** @returns {SavedDeck[]} The newest first. Of two with the same name, the newer gets a number. */
export function allDecks() {
  const overflow = decksIn(OVERFLOW);
  const others = decksIn(KEPT).filter((deck) => !overflow.some(({ id }) => id === deck.id));
  /** @type {SavedDeck[]} */
  const decks = [];
  for (const deck of [...overflow, ...others].reverse()) {
    decks.unshift({ ...deck, name: freeName(deck.name, decks) });
  }
  return decks;
}

/**
 * @param {string} name
 * @param {SavedDeck[]} others
 * @returns {string} The name, with a number if it would look like another's in a menu.
 */
function freeName(name, others) {
  const looks = (/** @type {string} */ text) =>
    String(text)
      .normalize("NFKC")
      .replace(/[\s\p{Cf}]/gu, "")
      .toLowerCase();
  const taken = new Set(others.map((deck) => looks(deck.name)));
  let free = name;
  for (let number = 2; taken.has(looks(free)); number++) free = `${name} (${number})`;
  return free;
}

/** @returns {Set<string>} The ids of the decks whose latest changes may not outlast the tab. */
export function unkeptDecks() {
  return new Set(decksIn(OVERFLOW).map(({ id }) => id));
}

/**
 * @param {string} name
 * @param {Contents} contents
 * @returns {SavedDeck} A deck that is not saved yet.
 */
export function newDeck(name, contents) {
  return { id: randomKey().slice(0, 12), name: freeName(name, allDecks()), ...contents };
}

/**
 * @param {SavedDeck} deck
 * @returns {boolean} False if it may not outlast the tab.
 */
export function saveDeck(deck) {
  const kept = decksIn(KEPT);
  if (writeStored(KEPT, withDeck(kept, deck))) {
    removeFrom(OVERFLOW, deck.id);
    return true;
  }
  writeStored(KEPT, kept);
  writeStored(OVERFLOW, withDeck(decksIn(OVERFLOW), deck));
  return false;
}

/** @param {string} id */
export function removeDeck(id) {
  for (const list of [KEPT, OVERFLOW]) removeFrom(list, id);
  // There may be room now.
  for (const deck of decksIn(OVERFLOW)) saveDeck(deck);
}

/**
 * @param {string} list
 * @returns {SavedDeck[]}
 */
function decksIn(list) {
  const decks = readStored(list);
  if (!Array.isArray(decks)) return [];
  return decks.filter((deck) => typeof deck?.id === "string" && deck.material);
}

/**
 * @param {SavedDeck[]} decks
 * @param {SavedDeck} deck It takes the place of its older self, or else goes first.
 */
function withDeck(decks, deck) {
  if (!decks.some(({ id }) => id === deck.id)) return [deck, ...decks];
  return decks.map((each) => (each.id === deck.id ? deck : each));
}

/**
 * @param {string} list
 * @param {string} id
 */
function removeFrom(list, id) {
  const decks = decksIn(list);
  const others = decks.filter((deck) => deck.id !== id);
  if (others.length < decks.length) writeStored(list, others);
}
