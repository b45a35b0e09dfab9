/** Reactions: a few fixed messages. There is no free chat. */

import { find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { announce } from "./announcer.js";
import { button, closeDialog, openDialog } from "./dialog.js";

/** @import { ReactionMessage } from "../lib/schema.js" */
/** @import { Players } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */

/** @type {ReactionMessage["reaction"][]} */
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
export function openReactions({ table, attempt, apiFor }) {
  const choices = REACTIONS.map((reaction) =>
    button(say(`table.react.${reaction}`), () => {
      closeDialog();
      attempt(() => apiFor(table.seat).react(reaction));
    }),
  );
  openDialog("react", say("table.react.title"), h("div", { class: "reactions" }, choices));
}

/**
 * @param {Players} players
 * @param {ReactionMessage} message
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
