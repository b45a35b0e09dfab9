/** Who sits where at a new table. */

import { fill, find, h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { IS_SITE } from "../lib/urls.js";
import { botName, mySeat } from "./create-table.js";

const YOU = "you";
const FRIEND = "friend";
const HERE = "here";
const BOT = "bot:";
/** Who has a seat until someone else is chosen. No other device can reach the static site's tables. */
const OTHER = IS_SITE ? HERE : FRIEND;

/** @param {HTMLElement} list */
export function createSeats(list) {
  /** Choices outlast a change of game or size, so nothing has to be picked twice. */
  const occupants = [YOU];
  /** @type {string[]} */
  const names = [];
  /** @type {number[][]} */
  let teams = [];
  /** @type {string[]} */
  let bots = [];
  const choices = () => [
    [YOU, say("site.new.you")],
    ...(IS_SITE ? [] : [[FRIEND, say("site.new.friend")]]),
    [HERE, say("site.new.here")],
    ...bots.map((level) => [BOT + level, say("site.new.bot", { level: botName(level) })]),
  ];
  const seated = () => Array.from(teams.flat(), (_, seat) => occupants[seat] ?? OTHER);

  /**
   * @param {number} seat
   * @param {string} occupant
   */
  function sit(seat, occupant) {
    const myOldSeat = occupants.indexOf(YOU);
    if (occupant === YOU && myOldSeat >= 0) occupants[myOldSeat] = occupants[seat] ?? OTHER;
    occupants[seat] = occupant;
    refresh();
  }

  // The menus stay in place, so that the keyboard's focus does too.
  function refresh() {
    seated().forEach((occupant, seat) => {
      const row = list.children[seat];
      const face = occupant.startsWith(BOT) ? "avatar-bot" : `avatar-${seat + 1}`;
      row.firstElementChild?.replaceWith(symbol(face, { class: "seat__face" }));
      /** @type {HTMLSelectElement} */ (find("select", row)).value = occupant;
      find("input", row).hidden = occupant !== HERE;
    });
  }

  /** @param {number} seat */
  function row(seat) {
    const team = teams.findIndex((members) => members.length > 1 && members.includes(seat)) + 1;
    const menu = h(
      "select",
      { id: `seat-${seat}`, class: "field", onchange: () => sit(seat, menu.value) },
      choices().map(([value, text]) => h("option", { value }, text)),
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
    /**
     * @param {number[][]} seatsByTeam
     * @param {string[]} levels The game's bots, weakest first.
     */
    show(seatsByTeam, levels) {
      teams = seatsByTeam;
      bots = levels;
      occupants.forEach((occupant, seat) => {
        if (!choices().some(([value]) => value === occupant)) occupants[seat] = BOT + bots.at(-1);
      });
      // A smaller table must not leave its host without a seat.
      if (occupants.indexOf(YOU) >= seated().length) {
        occupants[occupants.indexOf(YOU)] = occupants[0];
        occupants[0] = YOU;
      }
      fill(
        list,
        seated().map((_, seat) => row(seat)),
      );
      refresh();
    },

    /** @returns {import("../lib/schema.js").NewSeat[]} */
    read() {
      const shared =
        seated().filter((occupant) => occupant === YOU || occupant === HERE).length > 1;
      return seated().map((occupant, seat) => {
        if (occupant === YOU) return { ...mySeat(), shared };
        if (occupant === HERE) {
          return { name: names[seat]?.trim() || say("table.player", { number: seat + 1 }), shared };
        }
        return occupant === FRIEND ? {} : { bot: occupant.slice(BOT.length) };
      });
    },
  };
}
