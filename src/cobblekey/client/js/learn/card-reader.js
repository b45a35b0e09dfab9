/** The board's card faces and inspector, for a page that has no board. */

import { loadDeck } from "../boards/cards/deck.js";
import { createInspector } from "../boards/cards/inspector.js";
import { requestWithRetry } from "../coach/retry.js";
import { announce } from "../table/announcer.js";

/** @import { CardSource } from "../boards/cards/types.js" */
/** @import { RecordJson } from "../lib/schema.js" */
/** @import { QueryHandlers } from "../table/types.js" */

/**
 * @param {Pick<QueryHandlers, "cards" | "trace">} queries
 * @param {CardSource["help"]} help
 */
export async function createCardReader(queries, help) {
  /** @type {CardSource} */
  const source = { help, ask: (name, ...args) => queries[name](...args) };
  const deck = await loadDeck(source);
  return {
    deck,
    /** @param {string} [title] */
    inspector: (title) => createInspector({ ...source, announce }, deck, { title }),
  };
}

/**
 * @param {RecordJson} record A game that holds the cards.
 * @returns {Pick<QueryHandlers, "cards" | "trace">}
 */
export function practiceQueries(record) {
  return {
    cards: () => requestWithRetry("POST", "/api/practice/cards", { body: { record } }),
    trace: (run) => requestWithRetry("POST", "/api/practice/trace", { body: { record, ...run } }),
  };
}
