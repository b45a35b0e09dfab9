/** Stopping by agreement: proposing it, and the banner that asks everyone else. */

import { find, h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { listed, say } from "../lib/words.js";
import { announce } from "./announcer.js";
import { button, closeDialog, openDialog } from "./dialog.js";

/** @import { Players, Table } from "./board.js" */

/** The votes that this player has said no to. The server only counts who agrees. */
let declined = "";

/**
 * @param {Table} table
 * @param {(agree: boolean) => void} vote
 */
export function proposeStop(table, vote) {
  const alone = table.seats.every(
    ({ bot }, seat) => bot || seat === table.seat || table.stop_votes.includes(seat),
  );
  const stop = () => {
    closeDialog();
    vote(true);
  };
  openDialog(
    "stop",
    say("table.stop.title"),
    h("p", null, say(alone ? "table.stop.alone" : "table.stop.together")),
    h(
      "div",
      { class: "dialog__buttons" },
      button(say("table.stop.keep_playing"), closeDialog),
      button(say(alone ? "table.stop.now" : "table.stop.ask"), stop, { kind: "main" }),
    ),
  );
}

/**
 * A banner and not a dialog, so that nobody is interrupted in the middle of a move.
 * @param {Table} table
 * @param {Players} players
 * @param {(agree: boolean) => void} vote
 */
export function showStopVotes(table, players, vote) {
  const banner = find(".banner");
  const { seat, stop_votes: votes, status } = table;
  const before = banner.hidden ? null : banner.firstChild?.textContent;
  const hadFocus = banner.contains(document.activeElement);
  if (declined !== votes.join()) declined = "";
  banner.hidden = status !== "playing" || seat === null || votes.join() === declined;
  if (seat === null || banner.hidden) {
    if (before && status === "playing") announce(say("table.stop.refused"));
    if (hadFocus) find(".board").focus();
    return;
  }
  const agreed = votes.includes(seat);
  const undecided = [...table.seats.keys()].filter(
    (other) => !table.seats[other].bot && !votes.includes(other),
  );
  const named = agreed ? undecided : votes;
  const facts = { names: listed(named.map(players.name)), count: named.length };
  const text = say(agreed ? "table.stop.waiting" : "table.stop.asked", facts);
  const decline = () => {
    declined = votes.join();
    showStopVotes(table, players, vote);
  };
  patch(
    banner,
    h("p", null, text),
    button(say("table.stop.keep_playing"), agreed ? () => vote(false) : decline),
    !agreed && button(say("table.stop.agree"), () => vote(true), { kind: "main" }),
  );
  if (text !== before) announce(text);
}
