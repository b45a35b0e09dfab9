/** Votes: to stop, to take a turn back, or to play again. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { requireStorage } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { localSeats } from "./device.js";
import { button, confirm } from "./dialog.js";
import { enterRematch } from "./rematch-link.js";

/** @import { Prompt } from "./banner.js" */
/** @import { SeatContext } from "./seat-context.js" */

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
 * What an open vote needs from this device: its answer, or only patience.
 * @param {SeatContext} seatContext
 * @param {number[]} agreed
 * @returns {"answer" | "wait" | null} Null if there is no vote, or nobody here has a say.
 */
function partInVote(seatContext, agreed) {
  const { device, table } = seatContext;
  const here = localSeats(device, table);
  if (table.status !== "playing" || here.length === 0 || agreed.length === 0) return null;
  const othersToAnswer = remoteSeatsExcept(seatContext, agreed).length > 0;
  return othersToAnswer && here.some((seat) => agreed.includes(seat)) ? "wait" : "answer";
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function stopQuestion(seatContext) {
  const { table, device, players, attempt, apiFor } = seatContext;
  if (partInVote(seatContext, table.stop_votes) !== "answer") return null;
  const here = localSeats(device, table);
  const decline = () =>
    attempt(apiFor(here.find((at) => at === table.seat) ?? here[0]).declineStop);
  const agree = () => vote(seatContext, "voteToStop", true);
  return {
    text: players.sayAll(table.stop_votes, "table.stop.asked"),
    buttons: [
      button(say("table.stop.keep_playing"), decline),
      button(say("table.stop.agree"), agree, { kind: "main" }),
    ],
  };
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function stopWaitPrompt(seatContext) {
  const votes = seatContext.table.stop_votes;
  if (partInVote(seatContext, votes) !== "wait") return null;
  return {
    text: seatContext.players.sayAll(remoteSeatsExcept(seatContext, votes), "table.stop.waiting"),
    buttons: button(say("table.stop.keep_playing"), () => vote(seatContext, "voteToStop", false)),
  };
}

/**
 * Ask to take back a seat's last turn. A shared device confirms first, because the turn may not be
 * that of whoever is holding it.
 * @param {SeatContext} seatContext
 * @param {number} seat
 * @param {number} version The table's when the choice was offered. A later move makes it stale.
 */
export function askTakeBack(seatContext, seat, version) {
  const { device, players, attempt, apiFor } = seatContext;
  const ask = () => attempt(() => apiFor(seat).askTakeBack(version));
  if (!device.shared) return ask();
  const help = h("p", null, players.say(seat, "table.take_back.help"));
  confirm(players.say(seat, "table.take_back.title"), help, {
    no: say("table.take_back.keep"),
    yes: say("table.take_back.confirm"),
    async action() {
      if (await ask()) await vote(seatContext, "answerTakeBack", true);
    },
  });
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function takeBackQuestion(seatContext) {
  const takeBack = seatContext.table.take_back;
  if (!takeBack || partInVote(seatContext, takeBack.agreed) !== "answer") return null;
  const answer = (/** @type {boolean} */ agree) => () => vote(seatContext, "answerTakeBack", agree);
  return {
    text: seatContext.players.say(takeBack.seat, "table.take_back.asked"),
    buttons: [
      button(say("table.take_back.no"), answer(false)),
      button(say("table.take_back.yes"), answer(true), { kind: "main" }),
    ],
  };
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function takeBackWaitPrompt(seatContext) {
  const takeBack = seatContext.table.take_back;
  if (!takeBack || partInVote(seatContext, takeBack.agreed) !== "wait") return null;
  const undecided = remoteSeatsExcept(seatContext, takeBack.agreed);
  return {
    text: seatContext.players.sayAll(undecided, "table.take_back.waiting"),
    buttons: button(say("table.take_back.cancel"), () =>
      vote(seatContext, "answerTakeBack", false),
    ),
  };
}

/** @param {SeatContext} seatContext */
export function rematch({ device, attempt, apiFor }) {
  return attempt(async () => {
    requireStorage();
    location.assign(url(`/t/${await enterRematch(device, apiFor)}`));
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
