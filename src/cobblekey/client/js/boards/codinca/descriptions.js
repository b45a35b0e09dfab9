/** Actions in words, for the log, the recap and screen readers. */

import { h } from "../../lib/dom.js";
import { listed, say, sayParts } from "../../lib/i18n.js";
import { facesOf, groupOf, keyPattern } from "./patterns.js";

/** @import { LogEvent, Players, Description } from "../../table/board.js" */

/** @param {string[]} cells */
function cellNames(cells) {
  return listed(cells.map((cell) => say(`cell.${cell}`)));
}

/**
 * What the messages about an action may mention. A block goes by two opposite corners.
 * @param {LogEvent} event
 */
export function factsOf(event) {
  const cells = event.cells ?? [];
  const group = event.key && groupOf(event.key);
  return { ...event, cells: cellNames(cells), from: cells[0], to: cells[2], group };
}

/**
 * Such as "switched A1 and B2".
 * @param {LogEvent} event
 */
export function actionText(event) {
  return say(`codinca.did.${event.verb}`, factsOf(event));
}

/** @param {LogEvent} event */
export function actionTextInBold(event) {
  const facts = factsOf(event);
  return sayParts(`codinca.did.${event.verb}`, { ...facts, cells: h("b", null, facts.cells) });
}

/** @param {string[]} cells */
export function turnedOver(cells) {
  if (cells.length === 0) return say("codinca.told.none_turned");
  return say("codinca.told.turned", { cells: cellNames(cells) });
}

/**
 * @param {LogEvent} event
 * @param {Players} players
 * @returns {Description}
 */
export function describe(event, players) {
  const name = players.name(event.seat ?? 0);
  const sentence = say("codinca.told.one", { name, deed: actionText(event) });
  const words = sayParts("codinca.told.several", {
    name: h("b", null, name),
    deeds: actionText(event),
  });
  // The log has no line for the end of a turn, but a listener needs to hear it.
  const line = h("span", { "data-verb": event.verb }, words);
  if (event.verb === "trap") return { text: `${sentence} ${turnedOver(event.cells)}`, line };
  if (event.verb !== "claim") return { text: sentence, line };
  const key = say("codinca.told.key", { faces: facesOf(event.key), cells: cellNames(event.cells) });
  return { text: `${sentence} ${key}`, line, points: 1, detail: keyPattern(event.key) };
}
