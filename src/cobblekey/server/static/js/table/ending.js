/** The end screen. */

import { newKey, request } from "../lib/api.js";
import { fill, h, symbol } from "../lib/dom.js";
import { rememberTable } from "../lib/memory.js";
import { canSay, listed, say } from "../lib/words.js";
import { button, closeDialog, openDialog } from "./dialog.js";

/** @import { Board, Players, Table } from "./board.js" */

/** One key for the page's life, so that a double click makes one table. */
const AGAIN_KEY = newKey();

/**
 * @param {Table} table
 * @param {Board} board
 * @param {Players} players
 */
export function openEnding(table, board, players) {
  const { teams, winners, ending } = table.view;
  const sides = teams.map((seats, team) => ({
    seats,
    team: board.team?.(team),
    score: table.scores[seats[0]],
    won: winners.includes(seats[0]),
  }));
  const won = sides.filter((side) => side.won);
  const names = listed(won.map(({ team, seats }) => team?.name ?? players.name(seats[0])));
  const mine = table.seat !== null && winners.includes(table.seat);
  const kind =
    won.length > 1 ? "shared" : `${mine ? "your" : "their"}_${won[0].team ? "team" : "own"}`;
  const reason = [`${table.game}.ending.${ending}`, `ending.${ending}`].find(canSay);

  const rows = sides
    .sort((a, b) => b.score - a.score)
    .map(({ seats, team, score, won }) => {
      const who = listed(seats.map(players.name));
      return h(
        "li",
        { class: ["result", won && "result--won"] },
        team ? symbol(team.icon, { class: "icon" }) : players.avatar(seats[0]),
        h("span", { class: "result__who" }, h("b", null, team?.name ?? who), team && who),
        won && h("span", { class: "result__mark" }, say("table.end.winner")),
        h("span", { class: "seat__score" }, board.seat?.(seats[0], table).score ?? score),
      );
    });

  const problem = h("p", { class: "problem", role: "alert" });
  const again = () => playAgain(table).catch((error) => fill(problem, error.message));
  openDialog(
    "ending",
    say(`table.end.${kind}`, { names }),
    h("div", { class: `podium podium--${table.game}` }, winners.map(players.avatar)),
    reason && h("p", { class: "muted" }, say(reason)),
    h("ol", { class: "results", "aria-label": say("table.end.scores") }, rows),
    problem,
    h(
      "div",
      { class: "dialog__buttons" },
      table.seat !== null && button(say("table.end.again"), again, { kind: "main", icon: "play" }),
      button(say("table.end.look"), closeDialog, { icon: "eye" }),
      button(say("table.home"), "/", { icon: "home" }),
    ),
  );
}

/**
 * Go to a new table like this one. Other people's seats are open, for them to be invited.
 * @param {Table} table
 */
async function playAgain({ game, options, seat: mine, seats: old }) {
  const seats = old.map(({ name, bot }, seat) => (bot ? { bot } : seat === mine ? { name } : {}));
  const details = { body: { game, seats, options }, idempotencyKey: AGAIN_KEY };
  const made = await request("POST", "/api/tables", details);
  rememberTable(made.code, { game, tokens: made.tokens, hostToken: made.host_token });
  location.assign(`/t/${made.code}`);
}
