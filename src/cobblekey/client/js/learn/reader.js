/** Reading cards away from a board, with the board's own inspector. */

import { loadDeck } from "../boards/cards/deck.js";
import { createInspector } from "../boards/cards/inspector.js";
import { request } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { announce } from "../table/announcer.js";

/**
 * @param {unknown} record A game that holds the cards.
 * @param {"guided" | "read"} help
 */
export async function createReader(record, help) {
  /** @type {(path: string, body?: any) => Promise<any>} */
  const ask = (path, body) =>
    request("POST", `/api/practice/${path}`, { body: { record, ...body } });
  const context = { ask, announce, help };
  const deck = await loadDeck(context);
  return {
    deck,
    /** @param {string} [title] */
    inspector: (title) => createInspector(context, deck, { title }),
  };
}

/** @param {unknown} error */
export function problem(error) {
  return h("p", { class: "problem", role: "alert" }, /** @type {Error} */ (error).message);
}
