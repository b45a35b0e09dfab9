/** The log of moves, in the board's words. */

import { fill, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { closeDialog } from "./dialog.js";
import { describeFairStart } from "./fair-start.js";

/** @import { Board, Description, Players } from "./board.js" */
/** @import { Table } from "./types.js" */

/** @param {Players} players */
export function createLog(players) {
  const list = moveList();
  const heading = h("h2", { class: "eyebrow" }, say("table.moves"));
  const element = h("section", { class: "panel log" }, heading, list);
  let notesShown = 0;
  /** @type {{seat: number | null, describe: () => Description | null}[]} Oldest first. */
  let entries = [];
  const lastMove = h("p", { class: "last-move" });

  /**
   * @param {number | null} seat
   * @param {Description} description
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
   * @param {number | null} seat
   * @param {Description} description
   */
  function item(seat, description) {
    const { detail, open } = description;
    return h(
      "li",
      { class: "move" },
      line(seat, description),
      detail && h("span", { class: "move__detail", "aria-hidden": true }, detail),
      open && openButton(open),
    );
  }

  /**
   * The events from one index on that the board has words for, with the notes among them.
   * @param {Table} table
   * @param {Board} board
   * @param {number} from
   */
  function described(table, board, from) {
    const moves = table.view.log.slice(from).map((event, offset) => {
      const index = from + offset;
      return { seat: event.seat, index, describe: () => board.describe(event, table, index) };
    });
    const notes = table.notes.slice(notesShown).map(({ at, seat, kind }) => {
      const describe = () => ({ text: players.say(seat, `table.note.${kind}`) });
      // A note sorts between the event before it and the event at its index.
      return { seat, index: at - 0.5, describe };
    });
    return [...moves, ...notes].sort((a, b) => a.index - b.index);
  }

  return {
    element,
    lastMove,

    /**
     * Add the events from an index on. With null, it starts afresh.
     * @param {Table} table
     * @param {Board} board
     * @param {number | null} from
     * @returns {Description[]} What was added.
     */
    extend(table, board, from) {
      if (from === null) {
        notesShown = 0;
        entries = [];
        for (const part of [list, lastMove]) fill(part);
      }
      const text = from === null && describeFairStart(table, players);
      const opening = text ? [{ seat: null, describe: () => ({ text }) }] : [];
      const added = [...opening, ...described(table, board, from ?? 0)].flatMap((entry) => {
        /** @type {Description | null} */
        const description = entry.describe();
        return description ? [{ ...entry, description }] : [];
      });
      notesShown = table.notes.length;
      const logged = added.filter(({ description }) => !description.announceOnly);
      entries.push(...logged);
      for (const { seat, description } of logged) list.prepend(item(seat, description));
      const last = logged.at(-1);
      // Described again, since an element cannot be in two places.
      const again = last?.describe();
      if (last && again) fill(lastMove, line(last.seat, again));
      return added.map(({ description }) => description);
    },

    /** The whole log as it stands, for the menu. */
    copy() {
      if (!list.firstChild) return h("p", { class: "muted" }, say("table.no_moves"));
      // Described again, since a clone's buttons would do nothing.
      const items = entries.map(({ seat, describe }) => {
        const description = describe();
        return description && item(seat, description);
      });
      return fill(moveList(), items.reverse());
    },
  };
}

/** @param {NonNullable<Description["open"]>} open */
function openButton({ label, action }) {
  const onclick = () => {
    closeDialog();
    action();
  };
  return h("button", { type: "button", class: "button move__open", onclick }, label);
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
