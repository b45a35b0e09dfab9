/** Who sits where at a new table. */

import { fill, find, h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { botName, mySeat } from "./create-table.js";

const YOU = "you";
const FRIEND = "friend";
const HERE = "here";
const BOT = "bot:";

/**
 * @param {HTMLElement} list
 * @param {string[]} bots The levels on offer.
 */
export function createSeats(list, bots) {
  /** Choices outlast a change of game or size, so nothing has to be picked twice. */
  const sitters = [YOU];
  /** @type {string[]} */
  const names = [];
  /** @type {number[][]} */
  let teams = [];
  const choices = [
    [YOU, say("site.new.you")],
    [FRIEND, say("site.new.friend")],
    [HERE, say("site.new.here")],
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
      /** @type {HTMLSelectElement} */ (find("select", row)).value = sitter;
      find("input", row).hidden = sitter !== HERE;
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
    const name = h("input", {
      class: "field seat__name",
      value: names[seat],
      maxlength: find("#nickname").getAttribute("maxlength"),
      placeholder: say("site.nickname_short"),
      "aria-label": say("site.new.name_for", { number: seat + 1 }),
      oninput: () => {
        names[seat] = name.value;
      },
    });
    return h("li", { class: "seat" }, h("span"), label, menu, name);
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

    /** @returns {import("./create-table.js").Seat[]} */
    read() {
      const shared = seated().filter((sitter) => sitter === YOU || sitter === HERE).length > 1;
      return seated().map((sitter, seat) => {
        if (sitter === YOU) return { ...mySeat(), shared };
        if (sitter === HERE) {
          return { name: names[seat]?.trim() || say("table.player", { number: seat + 1 }), shared };
        }
        return sitter === FRIEND ? {} : { bot: sitter.slice(BOT.length) };
      });
    },
  };
}
