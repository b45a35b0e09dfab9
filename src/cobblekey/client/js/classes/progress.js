/** The dashboard's view of the tables, the current task, and the standings. */

import { request } from "../lib/api.js";
import { find, h, icon } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { saveTable } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { button, confirm } from "../table/dialog.js";
import { dataTable } from "./data-table.js";
import { offerSwap } from "./swap.js";

/** @import { Dashboard, DashboardRound, DashboardSeat, DashboardTask, NewOrder, SeatResult } from "../lib/schema.js" */
/** @import { TeacherPage } from "./dashboard.js" */

/**
 * A seat at a running table, or at a finished one. Each lacks some of the other's fields.
 * @typedef {Pick<DashboardSeat, "pupil" | "score"> & Partial<DashboardSeat & SeatResult>} SeatState
 */

/** @param {TeacherPage} page */
export function showProgress(page) {
  const { round, task } = page.dashboard;
  const panel = find("#progress");
  panel.hidden = !round && !task;
  patch(panel, task ? taskPart(page, task) : null, round ? roundPart(page, round) : null);
}

/**
 * @param {TeacherPage} page
 * @param {NewOrder["order"]} order
 */
export function sendOrder(page, order) {
  const options = { ...page.auth(), body: { order } };
  return page.update(request("POST", "/api/classes/{code}/orders", options));
}

/**
 * @param {TeacherPage} page
 * @param {DashboardTask} task
 */
function taskPart(page, task) {
  const here = page.dashboard.pupils.filter(
    ({ present, answered }) => answered !== null && (present || answered > 0),
  );
  const working = here.filter(({ finished }) => !finished);
  const done = here.length - working.length;
  const names = formatList(working.map(({ name }) => name));
  return h(
    "div",
    { class: "class-page__header", "data-key": "task" },
    h(
      "h2",
      null,
      say(`classes.progress.${task.kind}`, { done, count: here.length }),
      done > 0 &&
        working.length > 0 &&
        h("small", null, say("classes.progress.working", { names })),
    ),
    button(say("classes.progress.task_over"), () => sendOrder(page, "task_over")),
  );
}

/** @param {DashboardRound} round */
function roundStatus({ running, paused, seconds_left }) {
  if (!running) return say("classes.progress.over");
  const count = Math.ceil((seconds_left ?? 0) / 60);
  if (paused) return say("classes.progress.paused", { count });
  if (seconds_left === null) return say("classes.progress.playing");
  return count > 0 ? say("classes.progress.left", { count }) : say("classes.progress.last_round");
}

/**
 * @param {TeacherPage} page
 * @param {DashboardRound} round
 */
function roundPart(page, round) {
  const { game, number, paused, running, tables } = round;
  const end = () =>
    confirm(say("classes.progress.end_title"), h("p", null, say("classes.progress.end_help")), {
      no: say("cards.cancel"),
      yes: say("classes.progress.end"),
      action: () => sendOrder(page, "end"),
    });
  const toggle = paused ? "resume" : "pause";
  return [
    h(
      "div",
      { class: "class-page__header", "data-key": "round" },
      h(
        "h2",
        null,
        say("classes.progress.round", { game, number }),
        h("small", null, roundStatus(round)),
      ),
      running &&
        !page.dashboard.task &&
        h(
          "div",
          { class: "buttons" },
          button(say(`classes.progress.${toggle}`), () => sendOrder(page, toggle), {
            icon: paused ? "play" : "pause",
          }),
          tables.filter(({ over }) => !over).length > 1 &&
            button(say("groups.swap.title"), () => offerSwap(page)),
          button(say("classes.progress.end"), end, { icon: "flag" }),
        ),
    ),
    h(
      "ol",
      { class: "table-cards" },
      tables.map((table, index) => tableCard(page, game, table, index + 1)),
    ),
  ];
}

/**
 * @param {TeacherPage} page
 * @param {string} game
 * @param {DashboardRound["tables"][number]} table
 * @param {number} number
 */
function tableCard(page, game, { code, over, seats }, number) {
  const name = say("classes.progress.table", { number });

  /** @type {(details: SeatState, seat: number) => HTMLElement} */
  function row({ pupil, score, stuck, to_move, away, won }, seat) {
    const known = page.dashboard.pupils.find((one) => one.pupil === pupil);
    // Nobody is waiting at a paused table, such as last week's.
    const absent = known && !known.present && !over && !away && !page.dashboard.round?.paused;
    /** @type {string | null | undefined} */
    let trouble = stuck;
    if (away) trouble = "away";
    else if (absent) trouble = "absent";
    const lendToBot = () =>
      page.withErrors(() =>
        request("POST", "/api/tables/{code}/seats/{seat}/bot", {
          params: { code, seat },
          token: page.auth().token,
          body: { level: "easy" },
        }),
      );
    return h(
      "li",
      { class: [trouble && !away && "table-card__stuck"], "aria-current": to_move ? "true" : null },
      h("bdi", null, known?.name ?? say("classes.progress.bot")),
      won && score > 0 && h("small", null, say("table.end.winner")),
      h("b", null, score),
      trouble &&
        h("span", { class: "table-card__reason" }, icon("flag"), say(`classes.stuck.${trouble}`)),
      absent && button(say("table.people.to_bot"), lendToBot),
    );
  }

  // The table's page reads the key from local storage, so that no projected address shows it.
  const saveKey = () => saveTable(code, { game, tokens: [], hostToken: page.auth().token });
  const link = { href: url(`/t/${code}`), target: "_blank", class: "button button--quiet" };
  const label = say("classes.progress.project_named", { name });
  return h(
    "li",
    { class: "table-card", "data-key": code },
    h(
      "div",
      { class: "class-page__header" },
      h("h3", null, name),
      h(
        "a",
        { ...link, "aria-label": label, onclick: saveKey, onauxclick: saveKey },
        icon("eye"),
        say("classes.progress.project"),
      ),
    ),
    h("ul", { class: "lines" }, seats.map(row)),
  );
}

/** @param {Dashboard} dashboard */
export function showStandings({ standings, pupils, lesson_began }) {
  const panel = find("#standings");
  const names = new Map(pupils.map(({ pupil, name }) => [pupil, name]));
  const title = say(lesson_began === null ? "classes.standings.last" : "classes.standings.heading");
  const columns = [
    say("classes.column.pupil"),
    ...["games", "wins", "points"].map((key) => say(`classes.standings.${key}`)),
  ];
  const rows = standings.map(({ pupil, games, wins, points }) => [
    names.get(pupil),
    games,
    wins,
    points,
  ]);
  panel.hidden = rows.length === 0;
  patch(panel, h("h2", null, title), dataTable(title, columns, rows));
}
