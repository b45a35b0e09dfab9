/** The bar along the top, and the tab's title. */

import { fill, find, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { announce } from "./announcer.js";
import { showClock } from "./clock.js";
import { awaitedSeats } from "./players.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Players } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { AnyView, TableInfo } from "./types.js" */

/**
 * @param {{table: TableInfo, players: Players, device: {seats: number[]}}} seatContext
 * @param {TableInfo} [table] In a replay, the position on show.
 */
export function showHeader(seatContext, table = seatContext.table) {
  const { players, device } = seatContext;
  const game = say(`game.${table.game}`);
  fill(find(".top__game"), game);
  fill(find(".top__code code"), table.code);
  set(find(".top__rules"), { href: url(`/rules/${table.game}`), hidden: false });
  find(".top__menu").hidden = false;
  const status = statusOf(table, players);
  fill(find(".status__lead"), status);
  set(find(".status"), { hidden: false, "data-mine": table.myTurn });
  setHint(device.seats.length === 0 && table.status === "playing" ? say("table.watching") : "");
  showClock(table);
  showRound(table);
  const title = isYourTurn(table, players) ? "table.title_your_turn" : "table.title";
  document.title = say(title, { game, code: table.code });
}

/** @param {TableInfo & {view?: AnyView | null}} table */
function showRound({ view, seats, is_over }) {
  const chip = find(".status__round");
  chip.hidden = true;
  if (!view || !("turns_left" in view) || view.turns_left === null || is_over) return;
  const count = view.options.rounds;
  const facts = { round: count + 1 - Math.ceil(view.turns_left / seats.length), count };
  const long = say("table.round.long", facts);
  set(chip, { hidden: false, title: long, "aria-label": long });
  fill(chip, say("table.round.short", facts));
}

/** @param {string} hint */
export function setHint(hint) {
  patch(find(".status__hint"), hint);
}

/** @param {Child[]} chips */
export function showTeams(chips) {
  const teams = find(".teams");
  patch(teams, chips);
  teams.hidden = !teams.firstChild;
}

/** @param {SeatContext<TableInfo>} seatContext */
export function showPresence({ table, presence, device }) {
  const here = [...(presence?.present ?? []), ...device.seats];
  const absent = [...table.seats.keys()].filter((at) => !table.seats[at].bot && !here.includes(at));
  find("main").dataset.absent = table.is_over ? "" : absent.join(" ");
}

/** @param {boolean} up */
export function showConnection(up) {
  const warning = find(".connection-lost");
  if (warning.hidden === up) return;
  warning.hidden = up;
  announce(say(up ? "link.back" : "link.down"));
}

/**
 * @param {TableInfo} table
 * @param {Players} players
 */
export function statusOf(table, players) {
  if (table.status !== "playing") return say(`table.status.${table.status}`);
  if (table.paused) return say("classes.progress.paused");
  const answering = table.answering.length > 0;
  if (isYourTurn(table, players)) {
    return say(answering ? "table.status.your_call" : "table.status.your_turn");
  }
  const awaited = awaitedSeats(table);
  if (awaited.some((seat) => players.isYou(seat) && table.seats[seat].bot)) {
    return say("table.status.lent");
  }
  return players.sayAll(awaited, answering ? "table.status.answering" : "table.status.turn");
}

/**
 * @param {TableInfo} table
 * @param {Players} players
 */
function isYourTurn({ myTurn, seat }, players) {
  return myTurn && seat !== null && players.isYou(seat);
}
