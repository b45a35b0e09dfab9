/** The strip for a note, such as a timeout, on a screen that has no room for the log. */

import { find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button } from "./dialog.js";

/** @import { Players } from "./board.js" */
/** @import { Table } from "./types.js" */

/** The notes that are news even to the player they are about, who did not ask for them. */
const UNASKED = ["late", "too_late"];

/**
 * Show the newest note that a table has gained. It stays until it is dismissed or you move, and
 * so outlasts the cover of a shared device.
 * @param {Table} before
 * @param {Table} table
 * @param {Players} players
 */
export function showNewNote(before, table, players) {
  const note = table.notes
    .slice(before.notes.length)
    .filter(({ seat, kind }) => kind !== "hint" && (seat !== table.seat || UNASKED.includes(kind)))
    .at(-1);
  if (note) showNote(players.say(note.seat, `table.note.${note.kind}`));
}

/** @param {string | null} text */
export function showNote(text) {
  const strip = find(".table-note");
  patch(strip, h("p", null, text), button(say("table.ok"), hideNote, { kind: "quiet" }));
  strip.hidden = false;
}

export function hideNote() {
  const strip = find(".table-note");
  const hadFocus = strip.contains(document.activeElement);
  strip.hidden = true;
  const board = document.querySelector(".board");
  if (hadFocus && board instanceof HTMLElement) board.focus();
}
