/** League's log events in words. */

import { say } from "../../lib/i18n.js";

import { describeShared, withPoints } from "../cards/descriptions.js";

/** @import { BoardContext, LogEvent, Description } from "../../table/board.js" */
/** @import { Deck } from "../cards/deck.js" */

/**
 * @param {BoardContext} context
 * @param {Deck} deck
 * @param {LogEvent} event
 * @returns {Description | null}
 */
export function describe({ players, table }, deck, event) {
  const { seat, verb, count, cards } = event;
  /** @type {(key: string, facts: Record<string, unknown>) => Description} */
  const withCards = (key, facts) => {
    const line = players.say(seat, `league.log.${key}`, facts);
    if (!cards) return { text: line };
    const text = say("league.log.with", { line, cards: cards.map(deck.name) });
    return { text, line: [`${line}: `, deck.inline(cards)] };
  };
  if (verb === "solve") {
    const card = deck.mention(event.action);
    if (table.options.referee !== "strict") return withCards("offer", { card });
    return withPoints(withCards("solve", { card }), event.points);
  }
  if (verb === "give") {
    const key = event.to === table.seat ? "given" : "give";
    return withCards(key, { count, to: players.name(event.to) });
  }
  if (verb === "refill") {
    return {
      text: say("league.log.refill", { card: deck.label(event.action) }),
      announceOnly: true,
    };
  }
  if (verb === "discard") return withCards("discard", { count });
  return describeShared(event, players, deck);
}
