/** A pupil's page: joining the class, and then whatever the teacher has set. */

import { ApiError, randomKey, request } from "../lib/api.js";
import { fill, find, h, parseMarkup, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { saveTable } from "../lib/storage.js";
import { attempt } from "../site/create-table.js";
import { button } from "../table/dialog.js";
import { classAs, every, hold } from "./keys.js";

const POLL_MS = 2000;
const SETTLING_MS = 600;
const api = classAs("pupil");
const [desk, problem, heading] = [find("#desk"), find("#problem"), find("h1")];
const pageKey = randomKey();
let asked = 0;
let offline = false;
/** A second tap must not answer a question that has only just appeared. */
let settling = false;

/** @param {Record<string, unknown>} body */
function join(body) {
  return attempt(problem, async () => {
    const idempotencyKey = pageKey + encodeURIComponent(JSON.stringify(body)).slice(-200);
    const { token } = await request("POST", `${api.path}/join`, { body, idempotencyKey });
    hold("pupil", api.code, { token });
    vouch();
    await refresh();
    heading.focus();
  });
}

/**
 * @param {"name" | "slip"} field
 * @param {string} label
 */
function form(field, label) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    join({ [field]: /** @type {HTMLInputElement} */ (find(`#${field}`)).value });
  };
  const limits = { required: true, maxlength: desk.dataset.longest, autocomplete: "off" };
  return h(
    "form",
    { class: "sit-down", "data-key": field, onsubmit },
    h("label", { for: field }, label),
    h("input", { id: field, class: "field", ...limits }),
    h("button", { class: "button button--main" }, say(`classes.pupil.by_${field}`)),
  );
}

/** @param {{name: string, locked: boolean, readmitted: {pupil: number, name: string}[]}} door */
function showDoor({ name, locked, readmitted }) {
  const names = readmitted.map(({ pupil, name }) =>
    h(
      "span",
      { "data-key": pupil },
      button(name, () => join({ pupil })),
    ),
  );
  fill(heading, name);
  patch(
    desk,
    names.length > 0 && [
      h("h2", null, say("classes.pupil.who")),
      h("div", { class: "chips" }, names),
    ],
    locked
      ? h("p", null, say("error.class_locked"))
      : form("name", say(names.length > 0 ? "classes.pupil.new" : "table.join.nickname")),
    h(
      "details",
      null,
      h("summary", null, say("classes.pupil.has_slip")),
      form("slip", say("classes.pupil.slip")),
    ),
  );
}

/** @param {any} task */
function question({ number, count, done, next }) {
  /** @param {number} choice */
  async function answer(choice) {
    if (settling) return;
    settling = true;
    await attempt(problem, async () => {
      await api.ask("/answers", { task: number, item: next.item, answer: String(choice) });
      await refresh();
      desk.querySelector("h2")?.focus();
    });
    setTimeout(() => {
      settling = false;
      for (const one of desk.querySelectorAll(".choice")) one.ariaDisabled = null;
    }, SETTLING_MS);
  }
  /** @type {(run: string[], at: number) => HTMLElement} */
  const choice = (run, at) =>
    h(
      "button",
      {
        type: "button",
        class: "button choice",
        "aria-disabled": settling || null,
        "aria-label": run.map((card) => say(`card.${card}`)).join(", "),
        onclick: () => answer(at),
      },
      run.map((card) => symbol(`card-${card}`)),
    );
  const lines = next.lines.map((/** @type {string} */ line) => [parseMarkup(line), "\n"]);
  const one = ["condition", "switch"].includes(next.kind);
  return h(
    "div",
    { class: "school", "data-key": next.item },
    h("h2", { tabindex: -1 }, say("classes.pupil.question", { number: done + 1, count })),
    h("p", null, say(one ? "classes.pupil.which_card" : "classes.pupil.which_run")),
    h("pre", { class: "code quiz-code", tabindex: 0 }, lines),
    h("div", { class: "choices" }, next.choices.map(choice)),
  );
}

/** @param {any} task */
function showTask(task) {
  const { kind, next, number, done, count, right } = task;
  if (!next)
    return patch(desk, h("h2", { tabindex: -1 }, say("classes.pupil.finished", { right, count })));
  if (kind === "quiz") return patch(desk, question(task));
  const query = new URLSearchParams({
    level: next.level,
    set: [api.code, number, next.item].join("."),
  });
  if (next.topic) query.set("topic", next.topic);
  const label = say("classes.pupil.puzzle", { number: done + 1, count });
  patch(
    desk,
    button(label, `/puzzles/${next.kind}/${next.seed}?${query}`, { kind: "main", icon: "play" }),
  );
}

/** A school's computer may have had another pupil at it. A tab's name lasts only as long as it. */
const vouched = () => window.name === api.code;

function vouch() {
  window.name = api.code;
}

/** @param {string} name */
function askIfStill(name) {
  /** @type {(key: string, act: () => void) => HTMLElement} */
  const choice = (key, act) =>
    button(say(`classes.pupil.${key}`), () => {
      act();
      refresh().then(() => heading.focus());
    });
  fill(heading, say("classes.pupil.still", { name }));
  const other = () => hold("pupil", api.code, undefined);
  patch(desk, h("div", { class: "buttons" }, choice("it_is_me", vouch), choice("not_me", other)));
}

/** @param {any} me */
function showDesk({ name, table, task }) {
  if (!vouched()) return askIfStill(name);
  fill(heading, say("classes.pupil.hello", { name }));
  if (table) {
    const tokens = Array.from({ length: table.seat + 1 }, (_, at) =>
      at === table.seat ? api.token : null,
    );
    saveTable(table.code, { game: table.game, tokens });
  }
  if (task) return showTask(task);
  if (table && !table.over) return location.assign(`/t/${table.code}`);
  patch(
    desk,
    h("p", { class: "lead" }, say("classes.pupil.wait")),
    table && button(say("classes.pupil.review"), `/t/${table.code}/review`, { icon: "bulb" }),
  );
}

async function refresh() {
  const mine = ++asked;
  const joined = Boolean(api.token);
  try {
    const answer = await api.ask(joined ? "/me" : "");
    if (mine === asked) (joined ? showDesk : showDoor)(answer);
    if (offline) fill(problem);
    offline = false;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "not_in_class") return hold("pupil", api.code, undefined);
    if (!error.transient) fill(desk);
    if (!offline) fill(problem, error.message);
    offline = true;
  }
}

every(POLL_MS, refresh);
