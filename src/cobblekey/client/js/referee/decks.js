/** The decks that can be refereed: the standard one, this browser's, and its teacher's classes'. */

import { classAuth, loadClasses } from "../classes/credentials.js";
import { createCardReader } from "../learn/card-reader.js";
import { request } from "../lib/api.js";
import { allDecks } from "../lib/decks.js";
import { say } from "../lib/i18n.js";

/** @typedef {{id: string, name: string}} DeckOption A class's deck has the id CODE/DECK. */
/** @typedef {Awaited<ReturnType<typeof openDeck>>} OpenDeck */

/** @returns {Promise<DeckOption[]>} A class that does not answer is left out. */
export async function listDecks() {
  const own = allDecks().filter(({ kind }) => kind === "cards");
  const ofClasses = await Promise.allSettled(
    Object.entries(loadClasses("teacher")).map(([code, { name }]) => decksOf(code, name ?? code)),
  );
  return [
    { id: "", name: say("print.deck.standard") },
    ...own.map(({ id, name }) => ({ id, name: name || say("print.deck.unnamed") })),
    ...ofClasses.flatMap((result) => (result.status === "fulfilled" ? result.value : [])),
  ];
}

/**
 * @param {string} code
 * @param {string} name
 */
async function decksOf(code, name) {
  const auth = classAuth("teacher", code);
  const { decks, approved } = await request("GET", "/api/classes/{code}/decks", auth);
  const stored = decks
    .filter(({ kind }) => kind === "cards")
    .map((deck) => ({ id: `${code}/${deck.id}`, name: `${name}: ${deck.name}` }));
  const handedIn = { id: `${code}/class`, name: say("referee.class_deck", { name }) };
  return approved > 0 ? [handedIn, ...stored] : stored;
}

/** @param {string} id */
async function materialOf(id) {
  const [code, deck] = id.split("/");
  if (!deck) return allDecks().find((saved) => saved.id === id)?.material;
  const options = { ...classAuth("teacher", code), params: { code, deck } };
  return (await request("GET", "/api/classes/{code}/decks/{deck}", options)).material;
}

/** @param {string} id If the browser no longer has that deck, the standard one is opened. */
export async function openDeck(id) {
  const material = await materialOf(id);
  const drawn = await request("POST", "/api/referee/cards", {
    body: { deck: material },
    slow: true,
  });

  /** @param {{action: string, cards: string[]}} run */
  function trace({ action, cards }) {
    const { kind, code } = drawn.actions[action];
    return request("POST", "/api/referee/trace", {
      body: { action, cards, kind, code },
      slow: true,
    });
  }

  // At this help level a card has no title, so the page gives no more away than the print does.
  const reader = await createCardReader({ cards: async () => drawn, trace }, "read");
  return {
    id: material ? id : "",
    deck: reader.deck,
    inspector: reader.inspector(),
    copies: drawn.copies,
    trace,
    /** @type {(action: string, run: string[]) => number} */
    score: (action, run) =>
      run.reduce((sum, card) => sum + drawn.points[card], drawn.actions[action].points),
  };
}
