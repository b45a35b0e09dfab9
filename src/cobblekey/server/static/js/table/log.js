/** The log of moves, in the board's words. */

import { fill, h } from "../lib/dom.js";
import { say } from "../lib/words.js";

/** @import { Board, Players, Table, Wording } from "./board.js" */

/** @param {Players} players */
export function createLog(players) {
  const list = moveList();
  const heading = h("h2", { class: "eyebrow" }, say("table.moves"));
  const element = h("section", { class: "panel log" }, heading, list);
  const lastMove = h("p", { class: "last-move" });

  /**
   * @param {number | null} seat
   * @param {Wording} wording
   */
  function line(seat, { text, line, points }) {
    // A screen reader has the whole sentence, so what is drawn need not make sense aloud.
    return [
      seat !== null && players.avatar(seat),
      h("span", { class: "visually-hidden" }, text),
      h("span", { class: "move__line", "aria-hidden": true }, line ?? text),
      points ? h("b", { class: "move__points", "aria-hidden": true }, signed(points)) : null,
    ];
  }

  /**
   * The events from one index on that the board has words for, oldest first.
   * @param {Table} table
   * @param {Board} board
   * @param {number} from
   */
  function worded(table, board, from) {
    return table.view.log.slice(from).flatMap((event, offset) => {
      const index = from + offset;
      const wording = board.describe(event, table, index);
      return wording ? [{ event, index, wording }] : [];
    });
  }

  return {
    element,
    lastMove,

    /**
     * Add the events from an index on. From 0, it starts afresh.
     * @param {Table} table
     * @param {Board} board
     * @param {number} from
     * @returns {Wording[]} What was added.
     */
    extend(table, board, from) {
      if (from === 0) for (const part of [list, lastMove]) fill(part);
      const added = worded(table, board, from);
      for (const { event, wording } of added) {
        const { detail } = wording;
        const under = detail && h("span", { class: "move__detail", "aria-hidden": true }, detail);
        list.prepend(h("li", { class: "move" }, line(event.seat, wording), under));
      }
      const last = added.at(-1);
      // Worded again, since an element cannot be in two places.
      const again = last && board.describe(last.event, table, last.index);
      if (again) fill(lastMove, line(last.event.seat, again));
      return added.map(({ wording }) => wording);
    },

    /** The whole log as it stands, for the menu. */
    copy() {
      if (!list.firstChild) return h("p", { class: "muted" }, say("table.no_moves"));
      return list.cloneNode(true);
    },
  };
}

function moveList() {
  const name = say("table.moves_newest_first");
  const empty = say("table.no_moves");
  return h("ol", { class: "moves", tabindex: 0, "aria-label": name, "data-empty": empty });
}

/** @param {number} points */
function signed(points) {
  return points > 0 ? `+${points}` : `−${-points}`;
}
