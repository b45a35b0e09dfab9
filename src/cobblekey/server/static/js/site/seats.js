/** Who sits where at a new table. */

import { fill, h, symbol } from "../lib/dom.js";
import { say } from "../lib/words.js";
import { botName, mySeat } from "./starting.js";

const YOU = "you";
const FRIEND = "friend";
const BOT = "bot:";

/**
 * @param {HTMLElement} list
 * @param {string[]} bots The levels on offer.
 */
export function createSeats(list, bots) {
  /** Choices outlast a change of game or size, so nothing has to be picked twice. */
  const sitters = [YOU];
  /** @type {number[][]} */
  let teams = [];
  const choices = [
    [YOU, say("site.new.you")],
    [FRIEND, say("site.new.friend")],
    ...bots.map((level) => [BOT + level, say("site.new.bot", { level: botName(level) })]),
  ];
  const seated = () => Array.from(teams.flat(), (_, seat) => sitters[seat] ?? FRIEND);

  /**
   * @param {number} seat
   * @param {string} sitter
   */
  function sit(seat, sitter) {
    const mine = sitters.indexOf(YOU);
    if (sitter === YOU && mine >= 0) sitters[mine] = sitters[seat] ?? FRIEND;
    sitters[seat] = sitter;
    refresh();
  }

  // The menus stay in place, so that the keyboard's focus does too.
  function refresh() {
    seated().forEach((sitter, seat) => {
      const row = list.children[seat];
      const face = sitter.startsWith(BOT) ? "avatar-bot" : `avatar-${seat + 1}`;
      row.firstElementChild?.replaceWith(symbol(face, { class: "seat__face" }));
      /** @type {HTMLSelectElement} */ (row.lastElementChild).value = sitter;
    });
  }

  /** @param {number} seat */
  function row(seat) {
    const team = teams.findIndex((members) => members.length > 1 && members.includes(seat)) + 1;
    const menu = h(
      "select",
      { id: `seat-${seat}`, class: "field", onchange: () => sit(seat, menu.value) },
      choices.map(([value, words]) => h("option", { value }, words)),
    );
    const label = h(
      "label",
      { for: menu.id },
      say("site.new.seat", { number: seat + 1 }),
      " ",
      team > 0 &&
        h("span", { class: `team team--${team}` }, say("site.new.team", { number: team })),
    );
    return h("li", { class: "seat" }, h("span"), label, menu);
  }

  return {
    /** @param {number[][]} seatsByTeam */
    show(seatsByTeam) {
      teams = seatsByTeam;
      // A smaller table must not leave its maker without a seat.
      if (sitters.indexOf(YOU) >= seated().length) {
        sitters[sitters.indexOf(YOU)] = sitters[0];
        sitters[0] = YOU;
      }
      fill(
        list,
        seated().map((_, seat) => row(seat)),
      );
      refresh();
    },

    /** @returns {import("./starting.js").Seat[]} */
    read() {
      return seated().map((sitter) => {
        if (sitter === YOU) return mySeat();
        return sitter === FRIEND ? {} : { bot: sitter.slice(BOT.length) };
      });
    },
  };
}
