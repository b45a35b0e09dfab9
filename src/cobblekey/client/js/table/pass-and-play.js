/** Pass-and-play: between hands, a shared device shows only what everyone may see. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { seatsHere } from "./device.js";
import { button, closeDialog, openDialog } from "./dialog.js";
import { awaitedSeats } from "./players.js";

/** @import { Prompt } from "./banner.js" */
/** @import { Sitting } from "./seat-context.js" */

/** @param {Sitting} sitting */
function awaitedHere({ device, table }) {
  const here = device.shared ? seatsHere(device, table) : [];
  return awaitedSeats(table).filter((seat) => here.includes(seat));
}

/**
 * Once the last move has been seen: hide the hand if it is someone else's go, and call them.
 * @param {Sitting} sitting
 * @param {boolean} covered Whether the cover may hide the table too.
 */
export function passOn(sitting, covered) {
  const { table, players, device, sitAs } = sitting;
  const [next] = awaitedHere(sitting);
  const answering = table.answering.length > 0;
  document.querySelector(".dialog--cover")?.remove();
  if (table.seat === null && device.seats.length === 1) return sitAs(device.seats[0]);
  if (next === undefined || (next === table.seat && !answering)) return;
  if (table.seat !== null) return sitAs(null);
  if (answering || !covered) return;
  openDialog(
    "cover",
    players.say(next, "table.pass.title"),
    h("div", { class: `podium podium--${table.game}` }, players.avatar(next)),
    h("p", { class: "muted" }, say("table.pass.help")),
    table.move_within !== null && h("p", { class: "problem" }, say("table.pass.timed")),
    h(
      "div",
      { class: "dialog__buttons" },
      button(players.say(next, "table.pass.ready"), () => sitAs(next), { kind: "main" }),
      button(say("table.end.look"), closeDialog, { icon: "eye" }),
    ),
  );
}

/**
 * @param {Sitting} sitting
 * @returns {Prompt | null}
 */
export function passingPrompt(sitting) {
  const { table, players, sitAs, act } = sitting;
  const awaited = awaitedHere(sitting);
  if (table.seat !== null || awaited.length === 0) return null;
  if (table.answering.length === 0) {
    const [next] = awaited;
    const ready = button(players.say(next, "table.pass.ready"), () => sitAs(next), {
      kind: "main",
    });
    return { text: players.say(next, "table.pass.title"), buttons: ready };
  }
  /** @type {(seats: number[], move: string) => () => unknown} */
  const answer = (seats, move) => () =>
    act(async (ask) => {
      for (const seat of seats) await ask(seat, "moves?legal=0", { version: table.version, move });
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
