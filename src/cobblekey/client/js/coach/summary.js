/** A review at a glance: the score graph, the costliest turns, and wrong plays that stood. */

import { h } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button, closeDialog, openDialog } from "../table/dialog.js";
import { startingPoints } from "../table/fair-start.js";
import { scoreGraph } from "./graph.js";

/** @import { GameTraits, Players } from "../table/board.js" */
/** @import { ReviewedTurn, Table } from "../table/types.js" */

const COSTLIEST = 3;

/**
 * @param {ReviewedTurn} turn
 * @param {Players} players
 */
export function describeWrongPlay({ seat, waiting }, players) {
  return players.say(seat, `coach.review.${waiting ? "wrong_waiting" : "got_away"}`);
}

/**
 * @param {Table} table
 * @param {Players} players
 * @param {ReviewedTurn[]} turns
 * @param {GameTraits["reviewUnit"]} unit
 * @param {(number: number, mode: "played" | "try") => unknown} go
 */
export function openSummary(table, players, turns, unit, go) {
  const sides = table.view.teams.map((seats) => ({
    name: formatList(seats.map(players.name)),
    start: startingPoints(table.view, seats[0]),
    scores: turns.map(({ scores }) => scores[seats[0]]),
  }));

  /** @type {(turn: ReviewedTurn, words: string, mode: "played" | "try") => HTMLElement} */
  function row(turn, words, mode) {
    const number = turns.indexOf(turn);
    const open = () => {
      closeDialog();
      go(number, mode);
    };
    const name = h("b", null, say("coach.review.turn", { number: number + 1 }));
    const label = say(mode === "try" ? "coach.review.try" : "coach.review.see");
    return h("li", null, h("span", null, name, " ", words), button(label, open));
  }

  const costly = turns
    .filter(({ seat, cost }) => cost > 0 && (table.seat === null || seat === table.seat))
    .sort((a, b) => b.cost - a.cost)
    .slice(0, COSTLIEST)
    .map((turn) =>
      row(turn, players.say(turn.seat, `coach.review.cost_${unit}`, { count: turn.cost }), "try"),
    );
  const wrong = turns
    .filter((turn) => turn.wrong)
    .map((turn) => row(turn, describeWrongPlay(turn, players), "played"));
  openDialog(
    "review",
    say("coach.review.title"),
    scoreGraph(sides),
    h("h3", null, say("coach.review.costliest")),
    costly.length > 0
      ? h("ol", { class: "turns" }, costly)
      : h("p", null, say("coach.review.perfect")),
    wrong.length > 0 && [
      h("h3", null, say("coach.review.unchallenged")),
      h("ol", { class: "turns" }, wrong),
    ],
    h("p", { class: "muted" }, say(`coach.review.method_${unit}`)),
    h(
      "div",
      { class: "dialog__buttons" },
      button(say("coach.review.through"), closeDialog, { kind: "main" }),
      button(say("coach.review.back"), url(`/t/${table.code}`)),
    ),
  );
}
