/** The turn just played, or the one being played: numbered on the board, and in words beside it. */

import { h, icon } from "../../lib/dom.js";
import { formatList, say } from "../../lib/i18n.js";
import { actionText, actionTextInBold, factsOf, withSubject } from "./descriptions.js";
import { ICONS } from "./spirits.js";
import { markerPosition } from "./tiles.js";

/** @import { Turn } from "./turn.js" */
/** @import { CodincaContext, CodincaEvent, CodincaTable } from "./types.js" */

/**
 * @typedef {object} Recap
 * @property {number} seat
 * @property {CodincaEvent[]} actions With the key claimed, if any.
 * @property {boolean} finished
 */

/**
 * @param {CodincaTable} table
 * @param {CodincaEvent[]} steps
 * @returns {Recap | null} Null before the first action of the game.
 */
export function recapOf({ view }, steps) {
  const events = [...view.log, ...steps];
  const seat = events.at(-1)?.seat;
  if (seat === undefined) return null;
  const start = events.findLastIndex((event) => event.seat !== seat) + 1;
  const actions = events.slice(start).filter(({ verb }) => verb !== "end");
  return { seat, actions, finished: view.is_over || seat !== view.to_move };
}

/**
 * Numbered tags for the board. Those that fall on one spot stand side by side.
 * @param {Recap | null} recap
 * @param {{x: number, y: number}[]} taken Spots with a badge on them, which tags give way to.
 */
export function tags(recap, taken) {
  /** @type {Map<string, HTMLElement>} */
  const spots = new Map();
  for (const [index, action] of recap?.actions.entries() ?? []) {
    if (action.verb === "claim") continue;
    const { x, y } = markerPosition(action);
    const style = { "--x": x, "--y": action.verb === "flip" ? y - 0.42 : y };
    if (taken.some((spot) => spot.x === x && Math.abs(spot.y - style["--y"]) < 0.25)) continue;
    const key = JSON.stringify(style);
    const spot = spots.get(key) ?? h("span", { class: "spot tags", style, "aria-hidden": true });
    spot.append(tag(action, index));
    spots.set(key, spot);
  }
  return [...spots.values()];
}

/**
 * @param {Recap | null} recap
 * @param {CodincaContext} context
 * @param {Turn} turn
 * @param {(() => void) | null} watchAgain
 */
export function recapPanel(recap, { table, players }, turn, watchAgain) {
  if (!recap) return null;
  const lines = recap.actions.map((action, index) =>
    h("li", null, tag(action, index), h("p", null, actionTextInBold(action, table))),
  );
  const [barred] = turn.barred;
  const move = barred ? say(`codinca.recap.${barred.verb}`, factsOf(barred)) : null;
  const again = { type: "button", class: "button", onclick: watchAgain };
  return h(
    "section",
    { class: "panel recap", "data-key": "recap" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", { class: "eyebrow" }, say(`codinca.recap.${recap.finished ? "last" : "this"}`)),
      h("b", null, players.avatar(recap.seat), h("bdi", null, players.name(recap.seat))),
    ),
    h("ol", null, lines),
    move && h("p", { class: "recap__barred" }, icon("lock"), say("codinca.recap.barred", { move })),
    watchAgain && h("button", again, icon("play"), say("codinca.recap.again")),
  );
}

/**
 * The same in one line, for the narrow layout.
 * @param {Recap | null} recap
 * @param {CodincaContext} context
 * @param {(() => void) | null} watchAgain
 */
export function recapLine(recap, { table, players }, watchAgain) {
  const again = {
    type: "button",
    class: "button button--quiet",
    "aria-label": say("codinca.recap.again"),
    onclick: watchAgain,
  };
  const sentence = (/** @type {Recap} */ { seat, actions }) =>
    withSubject(seat, formatList(actions.map((action) => actionText(action, table))), players);
  return h(
    "div",
    { class: "recap-line", "data-key": "recap" },
    recap && players.avatar(recap.seat),
    recap && h("p", null, sentence(recap)),
    watchAgain && h("button", again, icon("play")),
  );
}

/**
 * @param {CodincaEvent} action
 * @param {number} index
 */
function tag({ verb }, index) {
  const face = verb === "claim" ? icon("key") : [index + 1, icon(ICONS[verb])];
  return h("span", { class: ["tag", verb === "claim" && "tag--claim"], "aria-hidden": true }, face);
}
