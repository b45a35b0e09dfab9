/** League's log events in words. */

import { say } from "../../lib/i18n.js";

import { describeShared, withPoints } from "../cards/descriptions.js";

/** @import { Description } from "../../table/board.js" */
/** @import { Deck } from "../cards/deck.js" */
/** @import { Ruling } from "../cards/ruling.js" */
/** @import { LeagueContext, LeagueEvent } from "./types.js" */

/**
 * @param {LeagueContext} context
 * @param {Deck} deck
 * @param {Ruling} ruling
 * @param {LeagueEvent} event
 * @returns {Description | null}
 */
export function describe({ players, table }, deck, ruling, event) {
  const { seat, verb } = event;
  const cards = "cards" in event ? event.cards : undefined;
  /** @type {(key: string, facts: Record<string, unknown>) => Description} */
  const withCards = (key, facts) => {
    const line = players.say(seat, `league.log.${key}`, facts);
    if (!cards) return { text: line };
    const text = say("league.log.with", { line, cards: cards.map(deck.name) });
    return { text, line: [`${line}: `, deck.inline(cards)] };
  };
  if (verb === "solve") {
    const card = deck.mention(event.action);
    if (table.view.options.referee !== "strict") return withCards("offer", { card });
    return withPoints(withCards("solve", { card }), event.points);
  }
  if (verb === "give") {
    const key = players.isYou(event.to) ? "given" : "give";
    return withCards(key, { count: event.count, to: players.properName(event.to) });
  }
  if (verb === "refill") {
    return {
      text: say("league.log.refill", { card: deck.label(event.action) }),
      announceOnly: true,
    };
  }
  if (verb === "discard") return withCards("discard", { count: event.count });
  return describeShared(event, players, deck, ruling);
}
