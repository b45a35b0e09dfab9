/** A review at a glance: its graphs, the costliest turns, good blocks, and wrong plays that stood. */

import { h } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button, closeDialog, openDialog } from "../table/dialog.js";
import { startingPoints } from "../table/fair-start.js";
import { chanceGraph, scoreGraph } from "./graph.js";
import { describeLoss, fellShort, percent } from "./verdicts.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Line } from "./graph.js" */
/** @import { GameTraits, Players } from "../table/board.js" */
/** @import { ReviewedTurn, Table } from "../table/types.js" */

const LISTED = 3;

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
  const { winners } = table.view;
  /** @type {(seats: number[]) => Line} */
  const scoresOf = (seats) => ({
    name: formatList(seats.map(players.name)),
    points: [
      [0, startingPoints(table.view, seats[0])],
      ...turns.map(({ scores }, at) => [at + 1, scores[seats[0]]]),
    ],
  });
  /**
   * A side's chance is known only on its own turns, where its view was judged. Every line ends
   * at the result, or the legend would show guesses that were made at different times.
   * @type {(seats: number[]) => Line}
   */
  const chancesOf = (seats) => ({
    name: formatList(seats.map(players.name)),
    points: [
      ...turns
        .slice(0, -1)
        .flatMap(({ seat, chance }, at) =>
          seats.includes(seat) && chance !== null ? [[at + 1, percent(chance)]] : [],
        ),
      [turns.length, percent(winners.includes(seats[0]) ? seats.length / winners.length : 0)],
    ],
  });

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

  /** @type {(heading: string, rows: HTMLElement[]) => Child} */
  const section = (heading, rows) =>
    rows.length > 0 && [h("h3", null, say(heading)), h("ol", { class: "turns" }, rows)];
  /** @param {ReviewedTurn[]} found */
  const toTryAgain = (found) =>
    found.slice(0, LISTED).map((turn) => row(turn, describeLoss(turn, unit, players), "try"));

  const estimated = turns.some(({ chance }) => chance !== null);
  const own = turns.filter(({ seat }) => table.seat === null || seat === table.seat);
  const byCost = [...own].sort((a, b) => b.cost - a.cost);
  const faults = byCost.filter(({ faulted }) => faulted).sort((a, b) => lost(b) - lost(a));
  // A game that is as good as lost or won has no chance left to lose, but still has lessons.
  const short = byCost.filter((turn) => !turn.faulted && fellShort(turn));
  const blocks = own
    .filter(({ praise }) => praise.length > 0)
    .slice(-LISTED)
    .map((turn) => row(turn, players.say(turn.seat, "coach.review.blocked"), "played"));
  const wrong = turns
    .filter((turn) => turn.wrong)
    .map((turn) => row(turn, describeWrongPlay(turn, players), "played"));
  openDialog(
    "review",
    say("coach.review.title"),
    estimated && chanceGraph(table.view.teams.map(chancesOf), turns.length),
    section("coach.review.costliest", toTryAgain(faults)) ||
      h("p", null, say(estimated ? "coach.review.no_clear_loss" : "coach.review.perfect")),
    section(
      "coach.review.another_look",
      toTryAgain(short.slice(0, Math.max(0, LISTED - faults.length))),
    ),
    section("coach.review.good_blocks", blocks),
    section("coach.review.unchallenged", wrong),
    scoreGraph(table.view.teams.map(scoresOf), turns.length),
    h("p", { class: "muted" }, say(`coach.review.method_${estimated ? "chance" : unit}`)),
    h(
      "div",
      { class: "dialog__buttons" },
      button(say("coach.review.through"), closeDialog, { kind: "main" }),
      button(say("coach.review.back"), url(`/t/${table.code}`)),
    ),
  );
}

/**
 * The chance that a turn gave away. One with no estimate, such as a wrong play, comes first.
 * @param {ReviewedTurn} turn
 */
function lost({ chance, advised_chance }) {
  return (advised_chance ?? 1) - (chance ?? 0);
}
