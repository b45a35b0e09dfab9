/** Pass-and-play: between hands, a shared device shows only what everyone may see. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { clothOf } from "./cloth.js";
import { localSeats } from "./device.js";
import { button, closeDialog, openDialog } from "./dialog.js";
import { awaitedSeats } from "./players.js";

/** @import { Prompt } from "./banner.js" */
/** @import { Device } from "./device.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { TableInfo } from "./types.js" */

/**
 * The seat whose hand may be on show, or null for none. Nothing else decides this.
 *
 * Once a device has been shared, a hand opens only when its owner asks. It closes when their turn
 * ends, unless no other seat is left on the device.
 * @param {Device} device
 * @param {number | null} asked The seat whose owner has pressed "I am …" since the last cover.
 * @param {TableInfo | null} table Null until one has loaded.
 */
export function seatToShow(device, asked, table) {
  if (!device.shared) return device.seats.at(0) ?? null;
  if (asked === null || !device.seats.includes(asked)) return null;
  if (table === null || device.seats.length === 1) return asked;
  return localSeatToMove(device, table) === asked ? asked : null;
}

/**
 * @param {Device} device
 * @param {TableInfo} table
 */
export function awaitedLocalSeats(device, table) {
  const here = localSeats(device, table);
  return awaitedSeats(table).filter((seat) => here.includes(seat));
}

/**
 * Null while a play is being answered, since that needs no hand.
 * @param {Device} device
 * @param {TableInfo} table
 */
function localSeatToMove(device, table) {
  return table.answering.length > 0 ? null : (awaitedLocalSeats(device, table).at(0) ?? null);
}

/**
 * The dialog that calls the next player. The banner calls them too, so the dialog can give way to
 * whatever else is open.
 * @param {SeatContext} seatContext
 */
export function createCover(seatContext) {
  /** @type {HTMLElement | null} */
  let dialog = null;
  /**
   * The seat that has been called. A cover that is dismissed stays away for the rest of its turn.
   * @type {number | null}
   */
  let called = null;

  const nextSeat = () => {
    const { device, table } = seatContext;
    return table.seat === null ? localSeatToMove(device, table) : null;
  };

  function close() {
    if (dialog?.isConnected) closeDialog();
    called = null;
  }

  return {
    close,

    closeIfStale() {
      if (nextSeat() !== called) close();
    },

    open() {
      const next = nextSeat();
      if (next === null || next === called) return;
      called = next;
      if (!document.querySelector("dialog[open]")) dialog = openCover(seatContext, next);
    },
  };
}

/**
 * @param {SeatContext} seatContext
 * @param {number} next
 */
function openCover(seatContext, next) {
  const { table, players } = seatContext;
  return openDialog(
    "cover",
    players.say(next, "table.pass.title"),
    h("div", { class: "podium", style: clothOf(table.game) }, players.avatar(next)),
    h("p", { class: "muted" }, say("table.pass.help")),
    table.move_within !== null && h("p", { class: "problem" }, say("table.pass.timed")),
    h(
      "div",
      { class: "dialog__buttons" },
      readyButton(seatContext, next),
      button(say("table.end.look"), closeDialog, { icon: "eye" }),
    ),
  );
}

/**
 * @param {SeatContext} seatContext
 * @param {number} seat
 */
function readyButton({ players, askForHand }, seat) {
  return button(players.say(seat, "table.pass.ready"), () => askForHand(seat), { kind: "main" });
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function passAndPlayPrompt(seatContext) {
  const { table, device, players, attempt, apiFor } = seatContext;
  const awaited = awaitedLocalSeats(device, table);
  if (table.seat !== null || awaited.length === 0) return null;
  if (table.answering.length === 0) {
    const [next] = awaited;
    return { text: players.say(next, "table.pass.title"), buttons: readyButton(seatContext, next) };
  }
  /** @type {(seats: number[], move: string) => unknown} */
  const answer = (seats, move) =>
    attempt(async () => {
      for (const seat of seats) await apiFor(seat).move({ version: table.version, move });
    });
  /** @param {number} seat */
  const challenger = (seat) =>
    button(players.say(seat, "table.pass.challenge"), () => {
      closeDialog();
      answer([seat], "challenge");
    });
  // The banner has no room for a button for each of up to five people.
  const askWho = () =>
    openDialog(
      "challenger",
      say("table.pass.who"),
      h("div", { class: "dialog__buttons" }, awaited.map(challenger)),
    );
  return {
    text: say("table.pass.anyone"),
    buttons: [
      awaited.length === 1 ? challenger(awaited[0]) : button(say("table.pass.someone"), askWho),
      button(say("table.pass.nobody"), () => answer(awaited, "accept"), { kind: "main" }),
    ],
  };
}
