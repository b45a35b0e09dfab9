/** Actions in words, for the log, the recap and screen readers. */

import { h } from "../../lib/dom.js";
import { formatList, say, sayParts } from "../../lib/i18n.js";
import { facesOf, groupOf, keyPattern } from "./patterns.js";
import { keysLieFaceDown } from "./showing.js";
import { cellsOf } from "./tiles.js";

/** @import { Description, Players } from "../../table/board.js" */
/** @import { Action, CodincaContext, CodincaEvent, CodincaTable } from "./types.js" */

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
 * @param {CodincaTable} table
 */
export function actionText(action, table) {
  return say(messageKey(action, table), factsOf(action));
}

/**
 * @param {Action} action
 * @param {CodincaTable} table
 */
export function actionTextInBold(action, table) {
  const facts = factsOf(action);
  return sayParts(messageKey(action, table), { ...facts, cells: h("b", null, facts.cells) });
}

/**
 * @param {Action} action
 * @param {CodincaTable} table
 */
function messageKey({ verb }, table) {
  return `codinca.did.${verb === "claim" && keysLieFaceDown(table) ? "claim_face_down" : verb}`;
}

/**
 * Such as "Ada switched A1 and B2", with the subject in bold.
 * @param {number} seat
 * @param {string} deeds
 * @param {Players} players
 */
export function withSubject(seat, deeds, players) {
  const name = h("b", null, h("bdi", null, players.properName(seat)));
  const you = h("b", null, say("table.you"));
  return players.sayParts(seat, "codinca.told.several", { name, you, deeds });
}

/** @param {string[]} cells */
export function turnedOver(cells) {
  if (cells.length === 0) return say("codinca.told.none_turned");
  return say("codinca.told.turned", { cells: cellNames(cells) });
}

/**
 * @param {CodincaEvent} action
 * @param {CodincaContext} context
 * @returns {Description}
 */
export function describe(action, { table, players }) {
  const deed = actionText(action, table);
  const sentence = players.say(action.seat, "codinca.told.one", { deed });
  const words = withSubject(action.seat, deed, players);
  // The log has no line for the end of a turn, but a listener needs to hear it.
  const line = h("span", { "data-verb": action.verb }, words);
  if (action.verb === "trap") return { text: `${sentence} ${turnedOver(action.cells)}`, line };
  if (action.verb !== "claim") return { text: sentence, line };
  if (keysLieFaceDown(table)) return { text: sentence, line, points: 1 };
  const key = say("codinca.told.key", {
    faces: facesOf(action.key),
    cells: cellNames(action.cells),
  });
  return { text: `${sentence} ${key}`, line, points: 1, detail: keyPattern(action.key) };
}
