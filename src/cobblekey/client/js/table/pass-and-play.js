/** Pass-and-play: between hands, a shared device shows only what everyone may see. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { clothOf } from "./cloth.js";
import { localSeats } from "./device.js";
import { button, closeDialog, openDialog } from "./dialog.js";
import { awaitedSeats } from "./players.js";

/** @import { Prompt } from "./banner.js" */
/** @import { SeatContext } from "./seat-context.js" */

/** @param {SeatContext} seatContext */
function awaitedLocalSeats({ device, table }) {
  const here = device.shared ? localSeats(device, table) : [];
  return awaitedSeats(table).filter((seat) => here.includes(seat));
}

/**
 * After a move has been shown: hide the hand if another local seat is next, and call that player.
 * @param {SeatContext} seatContext
 * @param {boolean} useCover Whether the cover may hide the table too.
 */
export function passDevice(seatContext, useCover) {
  const { table, players, device, switchSeat } = seatContext;
  const [next] = awaitedLocalSeats(seatContext);
  const answering = table.answering.length > 0;
  document.querySelector(".dialog--cover")?.remove();
  if (table.seat === null && device.seats.length === 1) return switchSeat(device.seats[0]);
  if (next === undefined || (next === table.seat && !answering)) return;
  if (table.seat !== null) return switchSeat(null);
  if (answering || !useCover) return;
  openDialog(
    "cover",
    players.say(next, "table.pass.title"),
    h("div", { class: "podium", style: clothOf(table.game) }, players.avatar(next)),
    h("p", { class: "muted" }, say("table.pass.help")),
    table.move_within !== null && h("p", { class: "problem" }, say("table.pass.timed")),
    h(
      "div",
      { class: "dialog__buttons" },
      button(players.say(next, "table.pass.ready"), () => switchSeat(next), { kind: "main" }),
      button(say("table.end.look"), closeDialog, { icon: "eye" }),
    ),
  );
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function passAndPlayPrompt(seatContext) {
  const { table, players, switchSeat, attempt, apiFor } = seatContext;
  const awaited = awaitedLocalSeats(seatContext);
  if (table.seat !== null || awaited.length === 0) return null;
  if (table.answering.length === 0) {
    const [next] = awaited;
    const ready = button(players.say(next, "table.pass.ready"), () => switchSeat(next), {
      kind: "main",
    });
    return { text: players.say(next, "table.pass.title"), buttons: ready };
  }
  /** @type {(seats: number[], move: string) => () => unknown} */
  const answer = (seats, move) => () =>
    attempt(async () => {
      for (const seat of seats) await apiFor(seat).move({ version: table.version, move });
    });
  return {
    text: say("table.pass.anyone"),
    buttons: [
      awaited.map((seat) =>
        button(players.say(seat, "table.pass.challenge"), answer([seat], "challenge")),
      ),
      button(say("table.pass.nobody"), answer(awaited, "accept"), { kind: "main" }),
    ],
  };
}
