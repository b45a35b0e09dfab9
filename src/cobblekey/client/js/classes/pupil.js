/** A pupil's page: joining the class, and then whatever the teacher has set. */

import { ApiError, request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { saveTable } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { button, closeDialog } from "../table/dialog.js";
import { classAuth, confirmedClass, pageClassCode, removeClass } from "./credentials.js";
import { noteActivity } from "./follow.js";
import { misreadingList, misreadingsPanel, openPractice } from "./misreadings/practice.js";
import { myCardsPanel } from "./my-cards.js";
import { poll } from "./polling.js";
import { checkUpQuestion, checkUpResult } from "./set-work/check-up.js";
import { quizQuestion } from "./set-work/quiz.js";
import { exerciseLink } from "./set-work/writing.js";
import { askToConfirm, showWaysIn } from "./way-in.js";

/** @import { PupilStatus, PupilTask } from "../lib/schema.js" */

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
let latestRequest = 0;
let offline = false;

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

/** @param {PupilStatus} status */
function showStatus(status) {
  const { name, table, task } = status;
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
  const { token } = auth();
  try {
    if (token && confirmedClass() !== code) {
      const { name } = await request("GET", "/api/classes/{code}/me/name", auth());
      if (thisRequest === latestRequest) askToConfirm(name, refresh);
    } else if (token) {
      const status = await request("GET", "/api/classes/{code}/me", auth());
      if (thisRequest === latestRequest) showStatus(status);
    } else {
      const entry = await request("GET", "/api/classes/{code}", { params: { code } });
      if (thisRequest === latestRequest) showWaysIn(entry, refresh);
    }
    if (offline) fill(problem);
    offline = false;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "not_in_class") {
      closeDialog();
      // A newer token may have been stored while this one was being refused.
      if (auth().token === token) removeClass("pupil", code);
      return refresh();
    }
    if (!error.transient) fill(activity);
    if (!offline) fill(problem, error.message);
    offline = true;
  }
}

poll(refresh);
