/** The log's words for what happens in both card games. */

import { say } from "../../lib/i18n.js";
import { describeRefusal } from "./refusals.js";

/** @import { Description, Players } from "../../table/board.js" */
/** @import { Deck } from "./deck.js" */
/** @import { Ruling } from "./ruling.js" */
/** @import { CardEvent } from "./types.js" */

/**
 * @param {CardEvent} event
 * @param {Players} players
 * @param {Deck} deck
 * @param {Ruling} ruling
 * @returns {Description | null}
 */
export function describeShared(event, players, deck, ruling) {
  const { seat, verb } = event;
  if (verb === "pass") return { text: players.say(seat, "cards.log.pass") };
  if (verb === "accept") return { text: players.say(seat, "cards.log.accept"), announceOnly: true };
  if (verb === "stands") {
    const line = players.say(seat, "cards.log.stands");
    return withPoints({ text: `${line}.`, line }, event.points);
  }
  if (verb !== "challenge") return null;
  const line = players.say(seat, "cards.log.challenge");
  const verdict = players.say(event.player, `cards.answer.${event.right ? "right" : "wrong"}`);
  const why = event.refusal ? ` ${describeRefusal(event.refusal, deck)}` : "";
  const open = { label: say("cards.log.explain"), action: () => ruling.open(event) };
  return { text: `${line}. ${verdict}${why}`, line, detail: verdict, points: -event.penalty, open };
}

/**
 * @param {Description} description
 * @param {number} points
 * @returns {Description}
 */
export function withPoints(description, points) {
  const text = say("cards.log.scored", { sentence: description.text, count: points });
  return { ...description, text, points };
}

/**
 * What a screen reader should hear of the cards that this seat has just drawn.
 * @param {CardEvent[]} newEvents
 * @param {Deck} deck
 */
export function describeDrawn(newEvents, deck) {
  const draws = newEvents.filter((event) => event.verb === "draw");
  const cards = draws.flatMap((draw) => draw.cards ?? []);
  return cards.length > 0 ? say("cards.log.drew", { cards: cards.map(deck.name) }) : null;
}
