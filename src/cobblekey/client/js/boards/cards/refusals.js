/** The rules' refusals, in the words of a card game's board. */

import { say } from "../../lib/i18n.js";
import { asNumber, asRefusal, asString, asStrings } from "../../table/facts.js";

/** @import { RefusalJson } from "../../lib/schema.js" */
/** @import { Deck } from "./deck.js" */

/**
 * The facts that the boards read. A refusal has only some of them.
 * @param {RefusalJson | null | undefined} refusal
 */
export function refusalFacts(refusal) {
  const facts = refusal?.facts ?? {};
  return {
    action: asString(facts.action),
    actions: asStrings(facts.actions),
    run: asStrings(facts.run),
    at: asString(facts.at),
    cells: asStrings(facts.cells),
    index: asNumber(facts.index),
    line: asNumber(facts.line),
    cause: asRefusal(facts.cause),
  };
}

/**
 * A refusal in words, naming Action Cards as the table shows them.
 * @param {RefusalJson} refusal
 * @param {Deck} deck
 * @returns {string}
 */
export function describeRefusal(refusal, deck) {
  const { code, facts } = refusal;
  const { action, actions, cause } = refusalFacts(refusal);
  return say(`error.${code}`, {
    ...facts,
    cause: cause ? describeRefusal(cause, deck) : undefined,
    title: action ? deck.name(action) : facts.title,
    titles: actions?.map(deck.name) ?? facts.titles,
  });
}

/**
 * The server's message names cards by title, and at the "read" help level titles are hidden.
 * @param {RefusalJson} error
 * @param {Deck} deck
 */
export function reword(error, deck) {
  const { action, actions } = refusalFacts(error);
  return action || actions ? describeRefusal(error, deck) : null;
}
