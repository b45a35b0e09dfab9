/** The dashboard's view of the tables, the task in hand, and the standings. */

import { request } from "../lib/api.js";
import { find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { saveTable } from "../lib/storage.js";
import { button, confirm } from "../table/dialog.js";
import { grid } from "./grid.js";

/** @import { Teacher } from "./dashboard.js" */

/** @param {Teacher} teacher */
export function showProgress(teacher) {
  const { round, task } = teacher.board;
  const panel = find("#progress");
  panel.hidden = !round && !task;
  patch(panel, task && taskPart(teacher), round && roundPart(teacher));
}

/** @type {(teacher: Teacher, order: string) => () => unknown} */
const ordering = (teacher, order) => () => teacher.order("/orders", { order });

/** @param {Teacher} teacher */
function taskPart(teacher) {
  const { task, pupils } = teacher.board;
  /** @type {any[]} */
  const here = pupils.filter((/** @type {any} */ one) => one.present || one.answered);
  const done = here.filter(({ answered }) => answered === task.count).length;
  return h(
    "div",
    { class: "school__top", "data-key": "task" },
    h("h2", null, say(`classes.progress.${task.kind}`, { done, count: here.length })),
    button(say("classes.progress.task_over"), ordering(teacher, "task_over")),
  );
}

/** @param {Teacher} teacher */
function roundPart(teacher) {
  const { game, number, paused, running, seconds_left, tables } = teacher.board.round;
  const minutes = Math.ceil(seconds_left / 60);
  const time = seconds_left === null ? "playing" : minutes > 0 ? "left" : "last_round";
  const state = running ? (paused ? "paused" : time) : "over";
  const end = () =>
    confirm(say("classes.progress.end_title"), h("p", null, say("classes.progress.end_help")), {
      no: say("cards.cancel"),
      yes: say("classes.progress.end"),
      action: ordering(teacher, "end"),
    });
  const toggle = paused ? "resume" : "pause";
  return [
    h(
      "div",
      { class: "school__top", "data-key": "round" },
      h(
        "h2",
        null,
        say("classes.progress.round", { game, number }),
        h("small", null, say(`classes.progress.${state}`, { count: minutes })),
      ),
      running &&
        !teacher.board.task &&
        h(
          "div",
          { class: "buttons" },
          button(say(`classes.progress.${toggle}`), ordering(teacher, toggle), {
            icon: paused ? "play" : "pause",
          }),
          button(say("classes.progress.end"), end, { icon: "flag" }),
        ),
    ),
    h(
      "ol",
      { class: "desks" },
      tables.map((/** @type {any} */ table, /** @type {number} */ at) =>
        tableCard(teacher, table, at + 1),
      ),
    ),
  ];
}

/**
 * @param {Teacher} teacher
 * @param {{code: string, over: boolean, seats: any[]}} table
 * @param {number} number
 */
function tableCard(teacher, { code, over, seats }, number) {
  const { api, board } = teacher;
  const name = say("classes.progress.table", { number });

  /** @type {(seat: any, at: number) => HTMLElement} */
  function row({ pupil, score, stuck, to_move, away, won }, at) {
    const known = board.pupils.find((/** @type {any} */ one) => one.pupil === pupil);
    const absent = known && !known.present && !over && !away;
    const trouble = absent ? "absent" : away ? "away" : stuck;
    const lend = () =>
      teacher.attempt(() =>
        request("POST", `/api/tables/${code}/seats/${at}/bot`, {
          token: api.token,
          body: { level: "easy" },
        }),
      );
    return h(
      "li",
      { class: [trouble && !away && "desk__stuck"], "aria-current": to_move ? "true" : null },
      h("bdi", null, known?.name ?? say("classes.progress.bot")),
      won && score > 0 && h("small", null, say("table.end.winner")),
      h("b", null, score),
      trouble && h("span", { class: "desk__why" }, icon("flag"), say(`classes.stuck.${trouble}`)),
      absent && button(say("table.people.to_bot"), lend),
    );
  }

  // The table's page gets the key from this browser's memory, so no address shows it.
  const lend = () => saveTable(code, { game: board.round.game, tokens: [], hostToken: api.token });
  const link = { href: `/t/${code}`, target: "_blank", class: "button button--quiet" };
  const label = say("classes.progress.project_named", { name });
  return h(
    "li",
    { class: "desk", "data-key": code },
    h(
      "div",
      { class: "school__top" },
      h("h3", null, name),
      h(
        "a",
        { ...link, "aria-label": label, onclick: lend, onauxclick: lend },
        icon("eye"),
        say("classes.progress.project"),
      ),
    ),
    h("ul", { class: "lines" }, seats.map(row)),
  );
}

/** @param {Teacher} teacher */
export function showStandings({ board: { standings, pupils } }) {
  const panel = find("#standings");
  const nameOf = (/** @type {number} */ id) =>
    pupils.find((/** @type {any} */ one) => one.pupil === id).name;
  const title = say("classes.standings.heading");
  const columns = [
    say("classes.column.pupil"),
    ...["games", "wins", "points"].map((key) => say(`classes.standings.${key}`)),
  ];
  const rows = standings.map((/** @type {any} */ one) => [
    nameOf(one.pupil),
    one.games,
    one.wins,
    one.points,
  ]);
  panel.hidden = rows.length === 0;
  patch(panel, h("h2", null, title), grid(title, columns, rows));
}
