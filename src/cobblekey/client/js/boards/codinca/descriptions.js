/** Actions in words, for the log, the recap and screen readers. */

import { h } from "../../lib/dom.js";
import { formatList, say, sayParts } from "../../lib/i18n.js";
import { facesOf, groupOf, keyPattern } from "./patterns.js";
import { cellsOf } from "./tiles.js";

/** @import { Description, Players } from "../../table/board.js" */
/** @import { Action, CodincaEvent } from "./types.js" */

/** @param {string[]} cells */
function cellNames(cells) {
  return formatList(cells.map((cell) => say(`cell.${cell}`)));
}

/**
 * What the messages about an action may mention. A block goes by two opposite corners.
 * @param {Action} action
 */
export function factsOf(action) {
  const cells = cellsOf(action);
  const group = action.verb === "claim" ? groupOf(action.key) : undefined;
  return { ...action, cells: cellNames(cells), from: cells[0], to: cells[2], group };
}

/**
 * Such as "switched A1 and B2".
 * @param {Action} action
 */
export function actionText(action) {
  return say(`codinca.did.${action.verb}`, factsOf(action));
}

/** @param {Action} action */
export function actionTextInBold(action) {
  const facts = factsOf(action);
  return sayParts(`codinca.did.${action.verb}`, { ...facts, cells: h("b", null, facts.cells) });
}

/** @param {string[]} cells */
export function turnedOver(cells) {
  if (cells.length === 0) return say("codinca.told.none_turned");
  return say("codinca.told.turned", { cells: cellNames(cells) });
}

/**
 * @param {CodincaEvent} action
 * @param {Players} players
 * @returns {Description}
 */
export function describe(action, players) {
  const name = players.name(action.seat);
  const sentence = say("codinca.told.one", { name, deed: actionText(action) });
  const words = sayParts("codinca.told.several", {
    name: h("b", null, name),
    deeds: actionText(action),
  });
  // The log has no line for the end of a turn, but a listener needs to hear it.
  const line = h("span", { "data-verb": action.verb }, words);
  if (action.verb === "trap") return { text: `${sentence} ${turnedOver(action.cells)}`, line };
  if (action.verb !== "claim") return { text: sentence, line };
  const key = say("codinca.told.key", {
    faces: facesOf(action.key),
    cells: cellNames(action.cells),
  });
  return { text: `${sentence} ${key}`, line, points: 1, detail: keyPattern(action.key) };
}
