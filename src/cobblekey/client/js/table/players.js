/** What each seat is called, and its avatar. */

import { symbol } from "../lib/dom.js";
import { canSay, say } from "../lib/i18n.js";

/** @import { Players } from "./board.js" */
/** @import { TableInfo } from "./types.js" */

/**
 * @param {() => TableInfo} shown
 * @returns {Players}
 */
export function createPlayers(shown) {
  const mine = () => (shown().me === undefined ? shown().seat : shown().me);

  /** @param {number} seat */
  function name(seat) {
    const { seats } = shown();
    if (seat === mine()) return say("table.you");
    // Named by seat, so that no bot changes its name when another takes over from a person.
    if (seats[seat].bot && !seats[seat].away) return say(`table.bot_name.${seat || 6}`);
    return seats[seat].name ?? say("table.player", { number: seat + 1 });
  }

  return {
    name,
    avatar: (seat) =>
      symbol(`avatar-${shown().seats[seat].bot ? "bot" : seat + 1}`, { class: "avatar" }),
    say(seat, key, facts = {}) {
      if (seat === null) return say(key, facts);
      const toMe = seat === mine() && canSay(`${key}_you`);
      return say(toMe ? `${key}_you` : key, { name: name(seat), ...facts });
    },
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
