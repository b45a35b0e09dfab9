/** The end screen. */

import { h, symbol } from "../lib/dom.js";
import { canSay, formatList, say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { clothOf } from "./cloth.js";
import { button, closeDialog, openDialog } from "./dialog.js";
import { startingPoints } from "./fair-start.js";
import { rematch } from "./votes.js";

/** @import { Board, Players } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */

/**
 * @param {SeatContext} seatContext
 * @param {Board} board
 * @param {() => void} replay
 */
export function openEndScreen(seatContext, board, replay) {
  const { table, players, device } = seatContext;
  const { teams, winners, ending } = table.view;
  const sides = teams.map((seats, team) => ({
    seats,
    team: board.team?.(team),
    score: table.scores[seats[0]],
    won: winners.includes(seats[0]),
  }));
  const won = sides.filter((side) => side.won);
  const teamNames = won.flatMap(({ team }) => team?.name ?? []);
  const reason = [`${table.game}.ending.${ending}`, `ending.${ending}`].find(canSay);

  const rows = sides
    .sort((a, b) => b.score - a.score)
    .map(({ seats, team, score, won }) => {
      const who = formatList(seats.map(players.name));
      const count = startingPoints(table.view, seats[0]);
      const sum = count > 0 && say("fair_start.included", { scored: score - count, count });
      return h(
        "li",
        { class: ["result", won && "result--won"] },
        team ? symbol(team.icon, { class: "icon" }) : players.avatar(seats[0]),
        h(
          "span",
          { class: "result__who" },
          h("b", null, team?.name ?? who),
          team && who,
          sum && h("small", null, sum),
        ),
        won && h("span", { class: "result__mark" }, say("table.end.winner")),
        h("span", { class: "seat__score" }, board.seat?.(seats[0], table).score ?? score),
      );
    });

  const again = async () => {
    const started = await rematch(seatContext);
    // The dialog would cover the reason for a refusal.
    if (!started) closeDialog();
  };
  const watch = () => {
    closeDialog();
    replay();
  };
  const offered = table.rematch !== null;
  openDialog(
    "ending",
    headline(players, winners, teamNames),
    h("div", { class: "podium", style: clothOf(table.game) }, winners.map(players.avatar)),
    reason && h("p", { class: "muted" }, say(reason)),
    h("ol", { class: "results", "aria-label": say("table.end.scores") }, rows),
    offered && h("p", { class: "ending__offer" }, say("table.end.offered")),
    h(
      "div",
      { class: "dialog__buttons" },
      table.classroom &&
        table.seat !== null &&
        button(say("classes.table.back"), url(`/c/${table.classroom}`), { kind: "main" }),
      !table.classroom &&
        device.seats.length > 0 &&
        button(say(`table.end.${offered ? "join" : "again"}`), again, {
          kind: "main",
          icon: "play",
        }),
      button(say("coach.review.title"), url(`/t/${table.code}/review`), { icon: "bulb" }),
      button(say("table.replay.open"), watch, { icon: "undo" }),
      button(say("table.end.look"), closeDialog, { icon: "eye" }),
      button(say("table.home"), url("/"), { icon: "home" }),
    ),
  );
}

/**
 * @param {Players} players
 * @param {number[]} winners
 * @param {string[]} teams The winning teams' names, or none in a game without teams.
 */
function headline(players, winners, teams) {
  if (teams.length > 1) return say("table.end.teams_share", { teams: formatList(teams) });
  if (teams.length === 1) {
    return say(`table.end.${winners.some(players.isYou) ? "your" : "their"}_team`, { teams });
  }
  return players.sayAll(winners, `table.end.${winners.length > 1 ? "shared" : "wins"}`);
}
