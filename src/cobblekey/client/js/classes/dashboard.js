/** The teacher's page for a class. */

import { ApiError, request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { loadGames } from "../lib/games.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { joinOptions } from "../table/invite.js";
import { showAdmin } from "./admin.js";
import { classAuth, saveClass } from "./credentials.js";
import { rememberForm, restoreForm } from "./form-memory.js";
import { showLessonBar } from "./lesson-bar.js";
import { setUpPlan } from "./plan.js";
import { showWeek } from "./plans/week.js";
import { poll } from "./polling.js";
import { showProgress, showStandings } from "./progress.js";
import { showRoster } from "./roster.js";
import { takeKeyFromAddress, tryOfferedKey } from "./secret-link.js";

/** @import { Dashboard, GameJson } from "../lib/schema.js" */

/**
 * @typedef {object} TeacherPage What the dashboard's panels share.
 * @property {Dashboard} dashboard As the server last gave it.
 * @property {() => ReturnType<typeof classAuth>} auth
 * @property {(response: Promise<Dashboard>) => Promise<void>} update Show the dashboard that a
 *   request answers with, or its error.
 * @property {(work: () => Promise<unknown>) => Promise<void>} withErrors
 */

const problem = find("#problem");
const auth = () => classAuth("teacher");
/** @type {TeacherPage | null} */
let page = null;
let latestRequest = 0;
let offline = false;

takeKeyFromAddress();
addEventListener("hashchange", takeKeyFromAddress);

/** @param {() => Promise<unknown>} work */
async function withErrors(work) {
  await withErrorsIn(problem, work);
  if (problem.textContent) problem.scrollIntoView({ block: "center" });
}

/** @param {Promise<Dashboard>} response It is dropped if a later request has been sent. */
async function show(response) {
  const thisRequest = ++latestRequest;
  const [dashboard, { games }] = await Promise.all([response, loadGames()]);
  if (thisRequest !== latestRequest) return;
  page ??= setUp(dashboard, games);
  page.dashboard = dashboard;
  find("#dashboard").hidden = false;
  find('#plan [value="standings"]').hidden = dashboard.standings.length === 0;
  showLessonBar(page);
  showWeek(page);
  restoreForm(dashboard.plan.choices);
  showCardsWaiting(dashboard);
  showRoster(page);
  showProgress(page);
  showStandings(dashboard);
}

/**
 * @param {Dashboard} dashboard
 * @param {GameJson[]} games
 */
function setUp(dashboard, games) {
  const { name, code } = dashboard;
  saveClass("teacher", code, { token: auth().token, name });
  fill(find("h1"), name);
  fill(
    find("#joining"),
    h("h2", null, say("classes.join.heading")),
    h(
      "div",
      { class: "invite" },
      h("code", { class: "invite__code" }, code),
      joinOptions(() => request("GET", "/api/classes/{code}/invite", auth())),
    ),
  );
  /** @type {TeacherPage} */
  const created = {
    dashboard,
    auth,
    withErrors,
    update: (response) => withErrors(() => show(response)),
  };
  setUpPlan(created, games);
  rememberForm(created);
  showAdmin(created);
  return created;
}

/** @param {Dashboard} dashboard This page may be on a projector, so it has only their number. */
function showCardsWaiting({ cards_waiting: count }) {
  const link = find("#cards-waiting");
  link.hidden = count === 0;
  patch(link, say("class_cards.to_review", { count }));
}

/** @param {ApiError} error */
function showPollError({ message, transient }) {
  const otherClasses = h("a", { href: url("/teach") }, say("classes.teach.known"));
  // Filling an alert again would have a screen reader repeat it at every poll.
  if (!offline) fill(problem, message, " ", !transient && otherClasses);
  offline = true;
  if (!transient) find("#dashboard").hidden = true;
}

poll(async () => {
  try {
    await tryOfferedKey();
    await show(request("GET", "/api/classes/{code}/dashboard", auth()));
    if (offline) fill(problem);
    offline = false;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    showPollError(error);
  }
});
