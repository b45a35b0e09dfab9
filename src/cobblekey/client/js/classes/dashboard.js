/** The teacher's page for a class. It asks the server for news every two seconds. */

import { ApiError } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { attempt } from "../site/create-table.js";
import { waysIn } from "../table/invite.js";
import { showKeeping } from "./admin.js";
import { classAs, every, hold } from "./keys.js";
import { setUpPlan } from "./plan.js";
import { showProgress, showStandings } from "./progress.js";
import { showRoll } from "./roster.js";

/**
 * @typedef {object} Teacher
 * @property {ReturnType<typeof classAs>} api
 * @property {any} board The dashboard as the server last gave it.
 * @property {(route: string, body: unknown) => Promise<void>} order Ask, and show what follows.
 * @property {(work: () => Promise<void>) => Promise<void>} attempt
 */

const POLL_MS = 2000;
const api = classAs("teacher");
const problem = find("#problem");
let asked = 0;
let offline = false;

// The key leaves the address bar at once, since this page may be on a projector.
const key = new URLSearchParams(location.hash.slice(1)).get("key");
if (key) hold("teacher", api.code, { token: key });
history.replaceState(null, "", location.pathname);

/** @type {Teacher} */
const teacher = {
  api,
  board: null,
  async attempt(work) {
    await attempt(problem, work);
    if (problem.textContent) problem.scrollIntoView({ block: "center" });
  },
  order: (route, body) => teacher.attempt(() => refresh(route, body)),
};

/**
 * @param {string} route
 * @param {unknown} [body]
 */
async function refresh(route, body) {
  const mine = ++asked;
  const board = await api.ask(route, body);
  if (mine !== asked) return;
  const first = teacher.board === null;
  teacher.board = board;
  if (first) begin();
  find('#plan [value="standings"]').hidden = board.standings.length === 0;
  for (const show of [showRoll, showProgress, showStandings]) show(teacher);
}

function begin() {
  const { name, code } = teacher.board;
  hold("teacher", code, { token: api.token, name });
  fill(find("h1"), name);
  find("#room").hidden = false;
  fill(
    find("#joining"),
    h("h2", null, say("classes.join.heading")),
    h(
      "div",
      { class: "invite" },
      h("code", { class: "invite__code" }, code),
      waysIn(() => api.ask("/invite")),
    ),
  );
  setUpPlan(teacher);
  showKeeping(teacher);
}

every(POLL_MS, async () => {
  try {
    await refresh("/dashboard");
    if (offline) fill(problem);
    offline = false;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!offline)
      fill(
        problem,
        error.message,
        " ",
        !error.transient && h("a", { href: "/teach" }, say("classes.teach.known")),
      );
    offline = true;
    if (!error.transient) find("#room").hidden = true;
  }
});
