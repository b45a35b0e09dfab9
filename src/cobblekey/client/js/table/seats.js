/** The seats panel, and the teams' scores. */

import { h, symbol } from "../lib/dom.js";
import { isolate, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { awaitedSeats, machineLabel } from "./players.js";

/** @import { Board, Players } from "./board.js" */
/** @import { Table } from "./types.js" */

/** @param {Players} players */
export function createSeats(players) {
  const element = h("ol", { class: "panel seats", "aria-label": say("table.players") });

  /**
   * @param {Table} table
   * @param {Board} board
   */
  function update(table, board) {
    const awaited = awaitedSeats(table);
    const rows = table.seats.map((occupant, seat) => {
      const look = board.seat?.(seat, table) ?? {};
      const current = awaited.includes(seat);
      const detail = look.detail ?? machineLabel(occupant);
      return h(
        "li",
        { class: "seat", "data-seat": seat, "aria-current": current ? "true" : null },
        h("span", { class: "seat__face" }, players.avatar(seat)),
        look.badge && h("span", { class: "seat__badge" }, look.badge),
        h("bdi", { class: "seat__name" }, players.name(seat)),
        h("span", { class: "seat__score" }, look.score ?? table.scores[seat]),
        detail && h("span", { class: "seat__detail" }, detail),
        look.note && h("span", { class: "seat__note" }, look.note),
      );
    });
    element.classList.toggle("seats--many", rows.length > 4);
    patch(element, rows);
  }

  return { element, update };
}

/**
 * A chip for each team, or none in a game without teams.
 * @param {Table} table
 * @param {Board} board
 * @param {Players} players
 */
export function teamChips(table, board, players) {
  return table.view.teams.map((seats, team) => {
    const look = board.team?.(team);
    if (!look) return null;
    const current = !table.is_over && seats.includes(table.view.to_move);
    return h(
      "li",
      { class: "team", "data-team": team, "aria-current": current ? "true" : null },
      symbol(look.icon, { class: "icon" }),
      h("b", { class: "team__name" }, look.name),
      h("span", { class: "team__players" }, seats.map(players.name).map(isolate).join(", ")),
      h("span", { class: "team__score" }, table.scores[seats[0]]),
    );
  });
}
