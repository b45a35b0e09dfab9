/** Votes: to stop, to take a turn back, or to play again. */

import { h } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";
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
 * @param {"voteToStop" | "answerTakeBack"} route
 * @param {boolean} agree
 */
function vote({ device, table, attempt, apiFor }, route, agree) {
  return attempt(async () => {
    for (const seat of localSeats(device, table)) await apiFor(seat)[route](agree);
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
      action: () => vote(seatContext, "voteToStop", true),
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
  const facts = { names: formatList(named.map(players.name)), count: named.length };
  function decline() {
    declined = votes.join();
    seatContext.redraw();
  }
  return {
    text: say(agreed ? "table.stop.waiting" : "table.stop.asked", facts),
    buttons: [
      button(
        say("table.stop.keep_playing"),
        agreed ? () => vote(seatContext, "voteToStop", false) : decline,
      ),
      !agreed &&
        button(say("table.stop.agree"), () => vote(seatContext, "voteToStop", true), {
          kind: "main",
        }),
    ],
  };
}

/**
 * @param {SeatContext} seatContext
 * @param {number} seat
 */
export async function askTakeBack(seatContext, seat) {
  const { version } = seatContext.table;
  const asked = await seatContext.attempt(() => seatContext.apiFor(seat).askTakeBack(version));
  if (asked && seatContext.device.shared) await vote(seatContext, "answerTakeBack", true);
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
  const answer = (/** @type {boolean} */ agree) => () => vote(seatContext, "answerTakeBack", agree);
  if (here.some((seat) => takeBack.agreed.includes(seat))) {
    const names = formatList(remoteSeatsExcept(seatContext, takeBack.agreed).map(players.name));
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
export function rematch({ device, attempt, apiFor }) {
  return attempt(async () => {
    let code = "";
    for (const seat of device.seats) {
      const created = await apiFor(seat).rematch();
      code = created.code;
    }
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
