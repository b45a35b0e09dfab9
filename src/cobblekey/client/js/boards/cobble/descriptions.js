/** Cobble's log events in words. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";

import { describeShared, withPoints } from "../cards/descriptions.js";
import { cellName } from "./cells.js";

/** @import { CobblePlayEntry } from "../../lib/schema.js" */
/** @import { Description } from "../../table/board.js" */
/** @import { Deck } from "../cards/deck.js" */
/** @import { Ruling } from "../cards/ruling.js" */
/** @import { CobbleContext, CobbleEvent } from "./types.js" */

/**
 * @param {CobbleEvent} event
 * @returns {event is CobblePlayEntry & {verb: "lay" | "replace"}}
 */
export const isPlay = (event) => event.verb === "lay" || event.verb === "replace";

/**
 * @param {CobbleContext} context
 * @param {Deck} deck
 * @param {Ruling} ruling
 * @param {CobbleEvent} event
 * @returns {Description | null}
 */
export function describe({ players, table }, deck, ruling, event) {
  const line = () => players.say(event.seat, `cobble.log.${event.verb}`);
  if (["redeal", "take_asterisk"].includes(event.verb)) return { text: line() };
  if (event.verb === "draw") {
    const text = players.say(event.seat, "cobble.log.draw", event);
    return { text, announceOnly: true, announced: event.seat === table.seat };
  }
  if (event.verb === "exchange") {
    if (!event.cards) return { text: line() };
    const [gave, took] = event.cards.map(deck.name);
    const detail = [deck.inline([event.cards[0]]), "→ ", deck.inline([event.cards[1]])];
    const text = players.say(event.seat, "cobble.log.exchanged", { gave, took });
    return { text, line: line(), detail };
  }
  if (!isPlay(event)) return describeShared(event, players, deck, ruling);
  const where = Object.entries(event.places).map(([cell, card]) =>
    say("cobble.log.at", { card: deck.name(card), cell: cellName(cell) }),
  );
  const { runs } = event;
  const points = runs.map((run) => run.points).join(" + ");
  const played = players.say(event.seat, `cobble.log.${event.verb}`, { count: event.cards.length });
  const text = `${played}: ${where.join("; ")}.`;
  const sum =
    runs.length > 1 &&
    h("small", { class: "move__sum" }, say("cobble.log.sum", { points, count: runs.length }));
  const description = { text, line: played, detail: [deck.inline(event.cards), sum] };
  return table.view.options.referee === "strict"
    ? withPoints(description, event.points)
    : description;
}
