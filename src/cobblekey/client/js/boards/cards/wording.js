/** The log's words for what happens in both card games. */

import { say } from "../../lib/i18n.js";
import { reason } from "./advice.js";

/** @import { LogEvent, Players, Wording } from "../../table/board.js" */
/** @import { Deck } from "./deck.js" */

/**
 * @param {LogEvent} event
 * @param {Players} players
 * @param {Deck} deck
 * @returns {Wording | null}
 */
export function describeShared(event, players, deck) {
  const { seat, verb } = event;
  if (verb === "pass") return { text: players.say(seat, "cards.log.pass") };
  if (verb === "accept") return { text: players.say(seat, "cards.log.accept"), unlogged: true };
  if (verb === "stands") {
    const line = players.say(seat, "cards.log.stands");
    return scored({ text: `${line}.`, line }, event.points);
  }
  if (verb !== "challenge") return null;
  const line = players.say(seat, "cards.log.challenge");
  const ruling = players.say(event.player, `cards.answer.${event.right ? "right" : "wrong"}`);
  const why = event.refusal ? ` ${reason(event.refusal, deck)}` : "";
  return { text: `${line}. ${ruling}${why}`, line, detail: ruling, points: -event.penalty };
}

/**
 * @param {Wording} wording
 * @param {number} points
 * @returns {Wording}
 */
export function scored(wording, points) {
  const text = say("cards.log.scored", { sentence: wording.text, count: points });
  return { ...wording, text, points };
}

/**
 * What a screen reader should hear of the cards that this seat has just drawn.
 * @param {LogEvent[]} news
 * @param {Deck} deck
 */
export function drawnAloud(news, deck) {
  const cards = news.flatMap((event) => (event.verb === "draw" && event.cards) || []);
  return cards.length > 0 ? say("cards.log.drew", { cards: cards.map(deck.name) }) : null;
}
