/** The rules' refusals, in the words of a card game's board. */

import { say } from "../../lib/i18n.js";

/** @import { Refusal } from "./draft-guide.js" */
/** @import { Deck } from "./deck.js" */

/**
 * A refusal in words, naming Action Cards as the table shows them.
 * @param {Refusal} refusal
 * @param {Deck} deck
 * @returns {string}
 */
export function describeRefusal({ code, facts }, deck) {
  const cause = facts.cause ? describeRefusal(facts.cause, deck) : undefined;
  const title = facts.action ? deck.name(facts.action) : facts.title;
  const titles = facts.actions?.map(deck.name) ?? facts.titles;
  return say(`error.${code}`, { ...facts, cause, title, titles });
}

/**
 * The server's message names cards by title, and at the "read" help level titles are hidden.
 * @param {Refusal} error
 * @param {Deck} deck
 */
export function reword(error, deck) {
  return error.facts.action || error.facts.actions ? describeRefusal(error, deck) : null;
}
