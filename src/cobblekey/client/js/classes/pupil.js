/** A pupil's page: joining the class, whatever the teacher has set, and their own work. */

import { ApiError, request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { url } from "../lib/urls.js";
import { button, closeDialog } from "../table/dialog.js";
import { classAuth, confirmedClass, pageClassCode, removeClass } from "./credentials.js";
import { noteActivity } from "./follow.js";
import { fromHomePanel } from "./from-home.js";
import { closeHomework, homeworkPanel, openHomework } from "./homework/panel.js";
import { misreadingList, misreadingsPanel, openPractice } from "./misreadings/practice.js";
import { myCardsPanel } from "./my-cards.js";
import { myCoursePanel } from "./my-course.js";
import { myGamesPanel, saveSeat } from "./my-games.js";
import { poll } from "./polling.js";
import { checkUpQuestion, checkUpResult } from "./set-work/check-up.js";
import { itemAddress } from "./set-work/links.js";
import { quizQuestion } from "./set-work/quiz.js";
import { exerciseLink } from "./set-work/writing.js";
import { askToConfirm, renewClaim, showWaysIn } from "./way-in.js";

/** @import { PupilStatus, PupilTask } from "../lib/schema.js" */

/**
 * What stands below the lesson, in order. Each is drawn again at every poll.
 * @type {((status: PupilStatus, refresh: () => Promise<void>) => HTMLElement | null)[]}
 */
const PANELS = [
  homeworkPanel,
  fromHomePanel,
  misreadingsPanel,
  myCoursePanel,
  myCardsPanel,
  myGamesPanel,
];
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
  const address = itemAddress(code, number, next);
  const label = say("classes.pupil.puzzle", { number: done + 1, count });
  patch(activity, button(label, address, { kind: "main", icon: "play" }));
}

/**
 * A task that is under way has the page to itself, and two kinds end by listing the misreadings.
 * @param {PupilTask | null} task
 * @param {PupilStatus} status
 */
function panelsBelow(task, status) {
  if (task?.next) return [];
  const areListed = task?.kind === "check-up" || task?.kind === "practice";
  const panels = PANELS.filter((panel) => !areListed || panel !== misreadingsPanel);
  return panels.map((panel) => panel(status, refresh));
}

function backButton() {
  const back = () => {
    closeHomework();
    return refresh().then(() => heading.focus());
  };
  return button(say("homework.pupil.back"), back, { icon: "back" });
}

/** @param {PupilStatus} status */
function showStatus(status) {
  const { name, table } = status;
  if (noteActivity(status)) {
    closeDialog();
    closeHomework();
  }
  const homework = openHomework(status);
  const task = homework?.task ?? status.task;
  patch(find("#panels"), homework ? backButton() : panelsBelow(task, status));
  fill(heading, say("classes.pupil.hello", { name }));
  if (table) saveSeat(table);
  if (task) return showTask(task, status);
  if (table && !table.over && !table.on_hold) return location.assign(url(`/t/${table.code}`));
  const isOwnTime = !status.lesson_is_on && (status.homework.length > 0 || table?.on_hold);
  patch(
    activity,
    h("p", { class: "lead" }, say(isOwnTime ? "homework.pupil.no_lesson" : "classes.pupil.wait")),
    table?.on_hold && h("p", null, say("classes.pupil.on_hold")),
    table?.over &&
      button(say("classes.pupil.review"), url(`/t/${table.code}/review`), { icon: "bulb" }),
  );
}

async function refresh() {
  const thisRequest = ++latestRequest;
  const { token } = auth();
  try {
    if (!token) closeHomework();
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

poll(() => renewClaim().then(refresh));
