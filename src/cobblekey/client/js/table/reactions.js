/** Reactions: a few fixed messages. There is no free chat. */

import { find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { announce } from "./announcer.js";
import { button, closeDialog, openDialog } from "./dialog.js";

/** @import { Players } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */

const REACTIONS = ["hello", "nice", "wow", "oops", "thanks", "good_game"];
const SHOWN_MS = 4000;

/**
 * Teammates may not signal.
 * @param {SeatContext} seatContext
 */
export function canReact({ table }) {
  const inTeams = table.view.teams.length < table.seats.length;
  return table.seat !== null && (table.is_over || !inTeams);
}

/** @param {SeatContext} seatContext */
export function openReactions({ table, attempt }) {
  const choices = REACTIONS.map((reaction) =>
    button(say(`table.react.${reaction}`), () => {
      closeDialog();
      attempt((ask) => ask(table.seat, "reactions", { reaction }));
    }),
  );
  openDialog("react", say("table.react.title"), h("div", { class: "reactions" }, choices));
}

/**
 * @param {Players} players
 * @param {{seat: number, reaction: string}} message
 */
export function showReaction(players, { seat, reaction }) {
  const words = say(`table.react.${reaction}`);
  const bubble = h(
    "p",
    { class: "bubble" },
    players.avatar(seat),
    h("bdi", null, players.name(seat)),
    h("b", null, words),
  );
  find(".bubbles").append(bubble);
  setTimeout(() => bubble.remove(), SHOWN_MS);
  announce(players.say(seat, "table.react.said", { words }));
}
