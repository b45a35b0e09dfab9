/** Votes: to stop, to take a turn back, or to play again. */

import { h } from "../lib/dom.js";
import { listed, say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { localSeats } from "./device.js";
import { button, confirm } from "./dialog.js";

/** @import { Prompt } from "./banner.js" */
/** @import { SeatContext } from "./seat-context.js" */

/** The votes to stop that this player has said no to. The server only counts who agrees. */
let declined = "";

/**
 * Vote for every local seat. People who share a device are together, so one press counts for all.
 * @param {SeatContext} seatContext
 * @param {string} path
 * @param {boolean} agree
 */
function vote({ device, table, attempt }, path, agree) {
  return attempt(async (ask) => {
    for (const seat of localSeats(device, table)) await ask(seat, `${path}?legal=0`, { agree });
  });
}

/**
 * The people elsewhere who are not among some seats.
 * @param {SeatContext} seatContext
 * @param {number[]} seats
 */
function remoteSeatsExcept({ device, table }, seats) {
  const counted = [...seats, ...device.seats];
  return [...table.seats.keys()].filter((at) => !table.seats[at].bot && !counted.includes(at));
}

/** @param {SeatContext} seatContext */
export function confirmStop(seatContext) {
  const alone = remoteSeatsExcept(seatContext, seatContext.table.stop_votes).length === 0;
  confirm(
    say("table.stop.title"),
    h("p", null, say(`table.stop.${alone ? "alone" : "together"}`)),
    {
      no: say("table.stop.keep_playing"),
      yes: say(alone ? "table.stop.now" : "table.stop.ask"),
      action: () => vote(seatContext, "stop", true),
    },
  );
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function stopPrompt(seatContext) {
  const { table, players, device } = seatContext;
  const { stop_votes: votes, status } = table;
  const here = localSeats(device, table);
  if (declined !== votes.join()) declined = "";
  if (status !== "playing" || here.length === 0 || votes.join() === declined) return null;
  const agreed = here.some((seat) => votes.includes(seat));
  const named = agreed ? remoteSeatsExcept(seatContext, votes) : votes;
  const facts = { names: listed(named.map(players.name)), count: named.length };
  function decline() {
    declined = votes.join();
    seatContext.redraw();
  }
  return {
    text: say(agreed ? "table.stop.waiting" : "table.stop.asked", facts),
    buttons: [
      button(
        say("table.stop.keep_playing"),
        agreed ? () => vote(seatContext, "stop", false) : decline,
      ),
      !agreed &&
        button(say("table.stop.agree"), () => vote(seatContext, "stop", true), { kind: "main" }),
    ],
  };
}

/**
 * @param {SeatContext} seatContext
 * @param {number} seat
 */
export async function askTakeBack(seatContext, seat) {
  const body = { version: seatContext.table.version };
  const asked = await seatContext.attempt((ask) => ask(seat, "take-back?legal=0", body));
  if (asked && seatContext.device.shared) await vote(seatContext, "take-back/answer", true);
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function takeBackPrompt(seatContext) {
  const { table, players, device } = seatContext;
  const takeBack = table.take_back;
  const here = localSeats(device, table);
  if (!takeBack || table.status !== "playing" || here.length === 0) return null;
  const answer = (/** @type {boolean} */ agree) => () =>
    vote(seatContext, "take-back/answer", agree);
  if (here.some((seat) => takeBack.agreed.includes(seat))) {
    const names = listed(remoteSeatsExcept(seatContext, takeBack.agreed).map(players.name));
    const buttons = button(say("table.take_back.cancel"), answer(false));
    return { text: say("table.take_back.waiting", { names }), buttons };
  }
  return {
    text: players.say(takeBack.seat, "table.take_back.asked"),
    buttons: [
      button(say("table.take_back.no"), answer(false)),
      button(say("table.take_back.yes"), answer(true), { kind: "main" }),
    ],
  };
}

/** @param {SeatContext} seatContext */
export function rematch({ device, attempt }) {
  return attempt(async (ask) => {
    let code = "";
    for (const seat of device.seats) ({ code } = await ask(seat, "rematch", {}));
    device.copyTo(code);
    location.assign(url(`/t/${code}`));
  });
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function rematchPrompt(seatContext) {
  const code = seatContext.table.rematch;
  if (!code) return null;
  const buttons =
    seatContext.device.seats.length > 0
      ? button(say("table.end.join"), () => rematch(seatContext), { kind: "main" })
      : button(say("table.end.watch"), url(`/t/${code}`));
  return { text: say("table.end.offered"), buttons };
}
