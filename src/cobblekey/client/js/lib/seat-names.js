/** What each seat at a table is called. No two seats get the same name. */

import { language, say } from "./i18n.js";

/** @import { TableBody } from "./schema.js" */

/** @typedef {Pick<TableBody["seats"][number], "name" | "bot" | "away">} NamedSeat */

const collator = new Intl.Collator(language, { sensitivity: "accent" });

/**
 * A name that is also another seat's, or is the word "You", gets its seat's number: "Sam (2)".
 * @param {NamedSeat[]} seats
 */
export function seatNames(seats) {
  const plain = seats.map(plainName);
  const numbered = plain.map((name, seat) => say("table.numbered", { name, number: seat + 1 }));
  const taken = [...plain, say("table.you")];
  const names = plain.map((name, seat) => (isRepeated(name, taken) ? numbered[seat] : name));
  // Someone may have typed "Sam (2)".
  return names.some((name) => isRepeated(name, names)) ? numbered : names;
}

/**
 * @param {NamedSeat} occupant
 * @param {number} seat
 */
function plainName({ name, bot, away }, seat) {
  // Named by seat, so that no bot changes its name when another takes over from a person.
  if (bot && !away) return say(`table.bot_name.${seat || 6}`);
  return name ?? say("table.player", { number: seat + 1 });
}

/**
 * @param {string} name
 * @param {string[]} names
 */
function isRepeated(name, names) {
  return names.filter((other) => collator.compare(name, other) === 0).length > 1;
}
