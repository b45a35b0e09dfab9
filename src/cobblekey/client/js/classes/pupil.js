/** A pupil's page: joining the class, and then whatever the teacher has set. */

import { ApiError, randomKey, request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { canStore, saveTable } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { button, closeDialog } from "../table/dialog.js";
import {
  classAuth,
  confirmClass,
  confirmedClass,
  pageClassCode,
  removeClass,
  saveClass,
} from "./credentials.js";
import { noteActivity } from "./follow.js";
import { misreadingList, misreadingsPanel, openPractice } from "./misreadings/practice.js";
import { myCardsPanel } from "./my-cards.js";
import { poll } from "./polling.js";
import { checkUpQuestion, checkUpResult } from "./set-work/check-up.js";
import { quizQuestion } from "./set-work/quiz.js";
import { exerciseLink } from "./set-work/writing.js";

/** @import { ClassSummary, Arrival, PupilStatus, PupilTask } from "../lib/schema.js" */

/**
 * What stands below the lesson, in order. Each is drawn again at every poll.
 * @type {((status: PupilStatus, refresh: () => Promise<void>) => HTMLElement | null)[]}
 */
const PANELS = [misreadingsPanel, myCardsPanel];
const code = pageClassCode();
const auth = () => classAuth("pupil");
const activity = find("#activity");
const problem = find("#problem");
const heading = find("h1");
const pageKey = randomKey();
let latestRequest = 0;
let offline = false;

/** @param {Arrival} body */
function join(body) {
  return withErrorsIn(problem, async () => {
    const idempotencyKey = pageKey + encodeURIComponent(JSON.stringify(body)).slice(-200);
    const { token } = await request("POST", "/api/classes/{code}/join", {
      params: { code },
      body,
      idempotencyKey,
    });
    saveClass("pupil", code, { token });
    confirmClass(code);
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
  const limits = { required: true, maxlength: activity.dataset.maxName, autocomplete: "off" };
  return h(
    "form",
    { class: "sit-down", "data-key": field, onsubmit },
    h("label", { for: field }, label),
    h("input", { id: field, class: "field", ...limits }),
    h("button", { class: "button button--main" }, say(`classes.pupil.by_${field}`)),
  );
}

/** @param {ClassSummary} entry */
function showJoinForm({ name, locked, readmitted }) {
  const names = readmitted.map(({ pupil, name }) =>
    h(
      "span",
      { "data-key": pupil },
      button(name, () => join({ pupil })),
    ),
  );
  fill(heading, name);
  fill(find("#panels"));
  // The table's page would not find the pupil's token, and their nickname would be taken.
  if (!canStore()) return patch(activity, h("p", { class: "problem" }, say("storage.blocked")));
  patch(
    activity,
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

/**
 * @param {PupilTask} task
 * @param {PupilStatus} status
 */
function showTask(task, { misreadings }) {
  const { kind, next, number, done, count, right } = task;
  if (!next && kind === "check-up")
    return patch(activity, checkUpResult(task, misreadings, refresh));
  if (!next && kind === "practice")
    return patch(
      activity,
      h("h2", null, say("class_check.pupil.practice_done")),
      misreadingList(misreadings, refresh),
    );
  if (!next)
    return patch(
      activity,
      h("h2", { tabindex: -1 }, say("classes.pupil.finished", { right, count })),
    );
  if ("choices" in next) return patch(activity, quizQuestion(task, next, refresh));
  if ("runs" in next) return patch(activity, checkUpQuestion(task, next, refresh));
  if ("exercise" in next) return patch(activity, exerciseLink(code, task, next));
  if ("misreading" in next)
    return patch(
      activity,
      h("h2", null, say(`misreading.${next.misreading}.name`)),
      h("p", null, say("class_check.pupil.practice_set")),
      button(say("put_right.practice.start"), () => openPractice(next.misreading, refresh), {
        kind: "main",
      }),
    );
  const address = url(`/puzzles/${next.kind}/${next.seed}`, {
    level: next.level,
    set: [code, number, next.item].join("."),
    topic: next.topic,
  });
  const label = say("classes.pupil.puzzle", { number: done + 1, count });
  patch(activity, button(label, address, { kind: "main", icon: "play" }));
}

/** @param {string} name */
function askToConfirm(name) {
  /** @type {(key: string, act: () => void) => HTMLElement} */
  const choice = (key, act) =>
    button(say(`classes.pupil.${key}`), () => {
      act();
      refresh().then(() => heading.focus());
    });
  fill(heading, say("classes.pupil.still", { name }));
  const signOut = () => removeClass("pupil", code);
  patch(
    activity,
    h(
      "div",
      { class: "buttons" },
      choice("it_is_me", () => confirmClass(code)),
      choice("not_me", signOut),
    ),
  );
}

/** @param {PupilStatus} status */
function showStatus(status) {
  const { name, table, task } = status;
  if (confirmedClass() !== code) return askToConfirm(name);
  if (noteActivity(status)) closeDialog();
  patch(find("#panels"), !task && PANELS.map((panel) => panel(status, refresh)));
  fill(heading, say("classes.pupil.hello", { name }));
  if (table) {
    const tokens = Array.from({ length: table.seat + 1 }, (_, at) =>
      at === table.seat ? auth().token : null,
    );
    saveTable(table.code, { game: table.game, tokens });
  }
  if (task) return showTask(task, status);
  if (table && !table.over && !table.on_hold) return location.assign(url(`/t/${table.code}`));
  patch(
    activity,
    h("p", { class: "lead" }, say("classes.pupil.wait")),
    table?.on_hold && h("p", null, say("classes.pupil.on_hold")),
    table?.over &&
      button(say("classes.pupil.review"), url(`/t/${table.code}/review`), { icon: "bulb" }),
  );
}

async function refresh() {
  const thisRequest = ++latestRequest;
  try {
    if (auth().token) {
      const status = await request("GET", "/api/classes/{code}/me", auth());
      if (thisRequest === latestRequest) showStatus(status);
    } else {
      const entry = await request("GET", "/api/classes/{code}", { params: { code } });
      if (thisRequest === latestRequest) showJoinForm(entry);
    }
    if (offline) fill(problem);
    offline = false;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "not_in_class") return removeClass("pupil", code);
    if (!error.transient) fill(activity);
    if (!offline) fill(problem, error.message);
    offline = true;
  }
}

poll(refresh);
