/** On a pupil's page: what is due. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { url } from "../../lib/urls.js";
import { button } from "../../table/dialog.js";
import { pageClassCode } from "../credentials.js";
import { itemAddress } from "../set-work/links.js";
import { dueWords, titleOf } from "./words.js";

/** @import { OwnHomework, PupilStatus } from "../../lib/schema.js" */

/**
 * The id of the check-up that is open. Other kinds have pages of their own.
 * @type {string | null}
 */
let openId = null;

/** @param {PupilStatus} status */
export const openHomework = ({ homework }) => homework.find(({ id }) => id === openId) ?? null;

export function closeHomework() {
  openId = null;
}

/**
 * @param {PupilStatus} status
 * @param {() => Promise<void>} refresh
 */
export function homeworkPanel({ homework }, refresh) {
  if (homework.length === 0) return null;
  const items = homework.map((one) => {
    const isDone = one.status === "done";
    return h(
      "li",
      { "data-key": one.id, "data-status": one.status, "data-late": one.late },
      icon(isDone ? "check" : "clock"),
      h("div", null, h("b", null, titleOf(one)), h("small", null, noteOf(one))),
      !isDone && startButton(one, refresh),
    );
  });
  return h(
    "section",
    { id: "homework", class: "panel box", "data-key": "homework" },
    h("h2", null, say("classes.tab.homework")),
    h("ul", { class: "own-list" }, items),
  );
}

/**
 * @param {OwnHomework} assignment
 * @param {() => Promise<void>} refresh
 */
function startButton(assignment, refresh) {
  const label = say(`homework.pupil.${assignment.status}`);
  const start = button(label, actionOf(assignment, refresh), { kind: "main" });
  start.append(h("span", { class: "visually-hidden" }, `: ${titleOf(assignment)}`));
  return start;
}

/** @param {OwnHomework} assignment */
function noteOf(assignment) {
  const { status, late, kind, task, at_home } = assignment;
  const isCounted = task !== null && kind !== "check-up";
  const done = late ? "done_late" : "done";
  const notes =
    status === "done"
      ? [
          say(at_home ? `at_home.mark.${done}` : `homework.status.${done}`),
          isCounted && say("homework.right", task),
        ]
      : [
          dueWords(assignment),
          late && say("homework.pupil.late"),
          isCounted && say("homework.answered", task),
        ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * @param {OwnHomework} assignment
 * @param {() => Promise<void>} refresh
 */
function actionOf({ id, unit, task }, refresh) {
  const code = pageClassCode();
  if (!task) return url(`/course/${unit}`, { class: code });
  const { number, next } = task;
  if (next && ("exercise" in next || "seed" in next)) return itemAddress(code, number, next);
  return async () => {
    openId = id;
    await refresh();
    scrollTo(0, 0);
    document.querySelector("#activity")?.querySelector("h2")?.focus();
  };
}
