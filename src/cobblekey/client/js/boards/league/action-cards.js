/** Drawing the face-up Action Cards of a League table, and the players behind them. */

import { h, icon, symbol } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { memo } from "../../lib/patch.js";
import { band, listing } from "../cards/code.js";

/** @import { LeagueView } from "../../lib/schema.js" */
/** @import { Deck } from "../cards/deck.js" */
/** @import { LeagueContext } from "./types.js" */

/**
 * @typedef {object} Marks
 * @property {string | undefined} chosen
 * @property {Record<string, number | null>} lit
 */

const TEAM_ICONS = ["sun", "moon", "key"];

/** @param {number} team */
export function teamBadge(team) {
  return { name: say(`league.team_name.${team}`), icon: `icon-${TEAM_ICONS[team]}` };
}

/**
 * @param {LeagueView} view
 * @param {number} seat
 */
export function teamOf(view, seat) {
  return view.teams.findIndex((team) => team.includes(seat));
}

/**
 * @param {Deck} deck
 * @param {Marks} marks
 * @param {string} card
 * @param {string} label
 * @param {boolean} large Whether it shows its code where there is room.
 */
function actionCard(deck, { chosen, lit }, card, label, large) {
  const points = lit[card];
  return h(
    "button",
    {
      type: "button",
      class: ["offer", large && "offer--large paper"],
      "data-place": `action:${card}`,
      "data-card": card,
      "aria-current": card === chosen ? "true" : null,
      "aria-label": points === undefined ? label : say("cobble.lit", { place: label }),
    },
    // A card's name and face change with the help level.
    memo("span", "", [card, deck.name(card)], () => deck.face(card)),
    large && h("span", { class: "band" }, band(deck, card)),
    large && memo("code", "", [card], () => listing(deck, card)),
    points !== undefined && h("b", { class: "offer__points" }, `+${points ?? ""}`),
  );
}

/**
 * The other seats, clockwise from this one.
 * @param {LeagueContext} context
 * @param {Deck} deck
 * @param {Marks} marks
 */
export function otherSeats({ table, players }, deck, marks) {
  const { view, seat: me } = table;
  const seats = table.seats
    .map((_, ahead) => ((me ?? 0) + ahead) % view.players)
    .filter((seat) => seat !== me);

  /** @param {number} seat */
  function one(seat) {
    const name = players.name(seat);
    const team = teamOf(view, seat);
    const mate = me !== null && team === teamOf(view, me);
    const side = mate ? say("league.teammate") : say("league.team", { team: teamBadge(team).name });
    const own = view.own[seat];
    const labelled = (/** @type {string} */ card) =>
      players.say(seat, "league.owned", { card: deck.label(card) });
    return h(
      "div",
      {
        class: ["rival", mate && "rival--mate"],
        "data-seat": seat,
        "aria-current": !table.is_over && view.to_move === seat ? "true" : null,
      },
      players.avatar(seat),
      h("bdi", { class: "rival__name" }, name),
      h("span", { class: "rival__team" }, icon(TEAM_ICONS[team]), h("span", null, side)),
      h(
        "span",
        { class: "rival__held" },
        symbol("back-number", { class: "icon" }),
        say("cards.held", { count: view.held[seat].number }),
      ),
      h(
        "div",
        { class: "rival__cards" },
        own.map((card) => actionCard(deck, marks, card, labelled(card), false)),
      ),
    );
  }

  const group = { role: "group", "data-group": true, "aria-label": say("league.others") };
  return h("div", { class: "rivals", ...group }, seats.map(one));
}

/**
 * @param {"community" | "own"} whose
 * @param {string[]} cards
 * @param {Deck} deck
 * @param {Marks} marks
 */
export function cardRow(whose, cards, deck, marks) {
  const title = say(`league.${whose}`);
  const labelled = (/** @type {string} */ card) =>
    say(whose === "own" ? "league.mine" : "league.shared", { card: deck.label(card) });
  return h(
    "div",
    { class: `row row--${whose}`, role: "group", "data-group": true, "aria-label": title },
    h(
      "p",
      { class: "row__title" },
      h("b", { class: "eyebrow" }, title),
      h("span", null, say(`league.${whose}_help`)),
    ),
    h(
      "div",
      { class: "row__cards" },
      cards.map((card) => actionCard(deck, marks, card, labelled(card), true)),
    ),
  );
}
