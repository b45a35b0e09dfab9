/** What each seat is called, and its avatar. */

import { symbol } from "../lib/dom.js";
import { canSay, formatList, say, sayParts } from "../lib/i18n.js";
import { seatNames } from "../lib/seat-names.js";

/** @import { Players } from "./board.js" */
/** @import { TableInfo } from "./types.js" */

/**
 * @param {() => TableInfo} shown
 * @returns {Players}
 */
export function createPlayers(shown) {
  /** @param {number} seat */
  function isYou(seat) {
    const { me, seat: own } = shown();
    return seat === (me === undefined ? own : me);
  }

  /** @param {number} seat */
  const properName = (seat) => seatNames(shown().seats)[seat];

  /**
   * With no second-person form, the third person and a proper name still make a true sentence.
   * @type {Players["sayParts"]}
   */
  function seatParts(seat, key, facts = {}) {
    if (seat === null) return sayParts(key, facts);
    const form = isYou(seat) && canSay(`${key}_you`) ? `${key}_you` : key;
    return sayParts(form, { name: properName(seat), ...facts });
  }

  /** @type {Players["sayAll"]} */
  function sayAll(seats, key, facts = {}) {
    const others = seats.filter((seat) => !isYou(seat));
    const secondPerson = `${key}_${others.length === 0 ? "you" : "with_you"}`;
    const toYou = others.length < seats.length && canSay(secondPerson);
    const named = toYou ? others : seats;
    const names = formatList(named.map(properName));
    return say(toYou ? secondPerson : key, { names, count: named.length, ...facts });
  }

  return {
    isYou,
    properName,
    name: (seat) => (isYou(seat) ? say("table.you") : properName(seat)),
    avatar: (seat) =>
      symbol(`avatar-${machineLabel(shown().seats[seat]) ? "bot" : seat + 1}`, { class: "avatar" }),
    say: (seat, key, facts) => seatParts(seat, key, facts).join(""),
    sayParts: seatParts,
    sayAll,
  };
}

/**
 * The seats that the table is waiting for.
 * @param {TableInfo} table
 * @returns {number[]}
 */
export function awaitedSeats({ status, answering, to_move, paused }) {
  if (status !== "playing" || paused || to_move === null) return [];
  return answering.length > 0 ? answering : [to_move];
}

/**
 * What kind of machine plays a seat, or null for a person.
 * @param {TableInfo["seats"][number]} occupant
 */
export function machineLabel({ bot, program }) {
  if (bot) return say("table.bot", { level: bot });
  return program ? say("table.program") : null;
}
