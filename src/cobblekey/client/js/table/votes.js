/** Asking the table: to stop, to take a turn back, or to play again. */

import { h } from "../lib/dom.js";
import { listed, say } from "../lib/i18n.js";
import { seatsHere } from "./device.js";
import { button, confirm } from "./dialog.js";

/** @import { Prompt } from "./banner.js" */
/** @import { Sitting } from "./seat-context.js" */

/** The votes to stop that this player has said no to. The server only counts who agrees. */
let declined = "";

/**
 * Everyone at a shared device is in the room, so one press speaks for them all.
 * @param {Sitting} sitting
 * @param {string} path
 * @param {boolean} agree
 */
function vote({ device, table, act }, path, agree) {
  return act(async (ask) => {
    for (const seat of seatsHere(device, table)) await ask(seat, `${path}?legal=0`, { agree });
  });
}

/**
 * The people elsewhere who are not among some seats.
 * @param {Sitting} sitting
 * @param {number[]} seats
 */
function others({ device, table }, seats) {
  const counted = [...seats, ...device.seats];
  return [...table.seats.keys()].filter((at) => !table.seats[at].bot && !counted.includes(at));
}

/** @param {Sitting} sitting */
export function proposeStop(sitting) {
  const alone = others(sitting, sitting.table.stop_votes).length === 0;
  confirm(
    say("table.stop.title"),
    h("p", null, say(`table.stop.${alone ? "alone" : "together"}`)),
    {
      no: say("table.stop.keep_playing"),
      yes: say(alone ? "table.stop.now" : "table.stop.ask"),
      action: () => vote(sitting, "stop", true),
    },
  );
}

/**
 * @param {Sitting} sitting
 * @returns {Prompt | null}
 */
export function stopPrompt(sitting) {
  const { table, players, device } = sitting;
  const { stop_votes: votes, status } = table;
  const here = seatsHere(device, table);
  if (declined !== votes.join()) declined = "";
  if (status !== "playing" || here.length === 0 || votes.join() === declined) return null;
  const agreed = here.some((seat) => votes.includes(seat));
  const named = agreed ? others(sitting, votes) : votes;
  const facts = { names: listed(named.map(players.name)), count: named.length };
  function decline() {
    declined = votes.join();
    sitting.redraw();
  }
  return {
    text: say(agreed ? "table.stop.waiting" : "table.stop.asked", facts),
    buttons: [
      button(say("table.stop.keep_playing"), agreed ? () => vote(sitting, "stop", false) : decline),
      !agreed &&
        button(say("table.stop.agree"), () => vote(sitting, "stop", true), { kind: "main" }),
    ],
  };
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
export async function askTakeBack(sitting, seat) {
  const body = { version: sitting.table.version };
  const asked = await sitting.act((ask) => ask(seat, "take-back?legal=0", body));
  if (asked && sitting.device.shared) await vote(sitting, "take-back/answer", true);
}

/**
 * @param {Sitting} sitting
 * @returns {Prompt | null}
 */
export function takeBackPrompt(sitting) {
  const { table, players, device } = sitting;
  const [wish, here] = [table.take_back, seatsHere(device, table)];
  if (!wish || table.status !== "playing" || here.length === 0) return null;
  const answer = (/** @type {boolean} */ agree) => () => vote(sitting, "take-back/answer", agree);
  if (here.some((seat) => wish.agreed.includes(seat))) {
    const names = listed(others(sitting, wish.agreed).map(players.name));
    const buttons = button(say("table.take_back.cancel"), answer(false));
    return { text: say("table.take_back.waiting", { names }), buttons };
  }
  return {
    text: players.say(wish.seat, "table.take_back.asked"),
    buttons: [
      button(say("table.take_back.no"), answer(false)),
      button(say("table.take_back.yes"), answer(true), { kind: "main" }),
    ],
  };
}

/** @param {Sitting} sitting */
export function rematch({ device, act }) {
  return act(async (ask) => {
    let code = "";
    for (const seat of device.seats) ({ code } = await ask(seat, "rematch", {}));
    device.carryTo(code);
    location.assign(`/t/${code}`);
  });
}

/**
 * @param {Sitting} sitting
 * @returns {Prompt | null}
 */
export function rematchPrompt(sitting) {
  const code = sitting.table.rematch;
  if (!code) return null;
  const buttons =
    sitting.device.seats.length > 0
      ? button(say("table.end.join"), () => rematch(sitting), { kind: "main" })
      : button(say("table.end.watch"), `/t/${code}`);
  return { text: say("table.end.offered"), buttons };
}
