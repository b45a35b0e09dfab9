/** What the rules say of the half-built play. */

import { say } from "../../lib/i18n.js";

/** @import { BoardContext } from "../../table/board.js" */
/** @import { Deck } from "./deck.js" */

/** @typedef {{code: string, facts: Record<string, any>}} Refusal */
/** @typedef {{action: string, cards: string[], points: number, at: string, cells: string[]}} Run */
/** @typedef {Record<string, Record<string, number | null>>} Steps */

/**
 * @typedef {object} Advice
 * @property {string | null} move
 * @property {number} points
 * @property {Refusal | null} refusal
 * @property {Steps} next
 * @property {Steps} shape
 * @property {Run[]} [runs]
 * @property {string[]} [others]
 * @property {number} [count]
 */

/** @typedef {ReturnType<typeof createAdviser>} Adviser */

/** @type {Advice} */
const NONE = { move: null, points: 0, refusal: null, next: {}, shape: {} };

/**
 * @param {BoardContext} context
 * @param {() => void} arrived
 */
export function createAdviser(context, arrived) {
  let advice = NONE;
  let question = "";
  /** @type {Promise<unknown> | null} */
  let coming = null;
  const steps = () => (context.help === "guided" ? advice.next : advice.shape);

  return {
    get now() {
      return advice;
    },

    /** The answer on its way, if there is one. */
    get coming() {
      return coming;
    },

    /** Whether the play may be sent, as far as the player is allowed to know. */
    get complete() {
      return advice.move !== null && (context.help === "read" || advice.refusal === null);
    },

    /** Every lit step, by card and then by place. */
    get steps() {
      return steps();
    },

    /** @param {string[] | null} draft Null when no advice is needed. */
    consult(draft) {
      const asking = JSON.stringify([context.table.version, draft]);
      if (asking === question) return;
      [question, advice, coming] = [asking, NONE, null];
      if (draft === null) return;
      coming = context.guide(draft).then((answer) => {
        if (asking !== question) return;
        [advice, coming] = [answer ?? NONE, null];
        arrived();
      });
    },

    /**
     * Why a draft that was not offered would be refused, if the rules name a reason.
     * @param {string[]} draft
     * @returns {Promise<Refusal | null>}
     */
    async objection(draft) {
      const { version } = context.table;
      const answer = await context.ask("guide", { draft }).catch(() => null);
      return answer?.version === version ? answer.refusal : null;
    },
  };
}

/**
 * A refusal in words, naming Action Cards as the table shows them.
 * @param {Refusal} refusal
 * @param {Deck} deck
 * @returns {string}
 */
export function reason({ code, facts }, deck) {
  const cause = facts.cause && reason(facts.cause, deck);
  const title = facts.action ? deck.name(facts.action) : facts.title;
  const titles = facts.actions?.map(deck.name) ?? facts.titles;
  return say(`error.${code}`, { ...facts, cause, title, titles });
}

/**
 * The server words a refusal with titles, which a player who is to read the code has not seen.
 * @param {Refusal} error
 * @param {Deck} deck
 */
export function reword(error, deck) {
  return error.facts.action || error.facts.actions ? reason(error, deck) : null;
}
