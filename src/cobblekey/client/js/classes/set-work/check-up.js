/** A class's check-up on the pupil's page: its questions, and then how it went. */

import { askRuns } from "../../check-up/ask.js";
import { request } from "../../lib/api.js";
import { find, h } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { keep } from "../../lib/patch.js";
import { button, closeDialog } from "../../table/dialog.js";
import { classAuth } from "../credentials.js";
import { showExamples } from "../misreadings/examples.js";
import { misreadingList, openPractice } from "../misreadings/practice.js";

/** @import { NextRuns, OwnCheckUp, OwnMisreading, PupilTask } from "../../lib/schema.js" */

/**
 * The question on show. Its elements hold the choices so far, so a poll must not replace them.
 * @type {{key: string, element: HTMLElement} | null}
 */
let asked = null;
/**
 * The result of the check-up on show. It is null while it is on its way.
 * @type {{key: string, result: OwnCheckUp | null} | null}
 */
let ended = null;

/** Another pupil can sign in on the same page. */
const keyOf = (/** @type {number[]} */ ...place) => [classAuth("pupil").token, ...place].join();

/**
 * @param {PupilTask} task
 * @param {NextRuns} next
 * @param {() => Promise<void>} refresh
 */
export function checkUpQuestion({ number, count }, next, refresh) {
  const key = keyOf(number, next.item);
  if (asked?.key === key) return keep(asked.element);
  const { element, send } = askRuns(next, (answers) =>
    withErrorsIn(find("#problem"), async () => {
      const answer = answers.map((solves) => (solves ? "yes" : "no")).join(" ");
      const body = { task: number, item: next.item, answer };
      await request("POST", "/api/classes/{code}/answers", {
        ...classAuth("pupil"),
        body,
        slow: true,
      });
      await refresh();
      find("#activity").querySelector("h2")?.focus();
    }),
  );
  const title = say("put_right.check_up.question", { number: next.item + 1, most: count });
  const heading = h("h2", { class: "eyebrow", tabindex: -1 }, title);
  asked = { key, element: h("div", { class: "check-screen" }, heading, element, send) };
  return keep(asked.element);
}

/**
 * @param {PupilTask} task
 * @param {OwnMisreading[]} misreadings
 * @param {() => Promise<void>} refresh
 */
export function checkUpResult({ number }, misreadings, refresh) {
  if (ended?.key !== keyOf(number)) loadResult(keyOf(number), refresh);
  const result = ended?.result;
  if (!result) return h("h2", { tabindex: -1 }, say("put_right.check_up.title"));
  const { right, runs, guessing, examples } = result;
  const found = misreadings.filter(({ misreading }) => result.misreadings.includes(misreading));
  const first = found.find(({ due }) => due);
  const isNew = found.some(({ stage }) => stage === "found");
  let outlook = say(`put_right.check_up.${right === runs ? "perfect" : "slips"}`);
  if (guessing) outlook = say("class_check.pupil.guessing");
  if (found.length > 0) {
    outlook = isNew ? say("put_right.check_up.found", { count: found.length }) : "";
  }
  const seeWhy = () =>
    showExamples(
      examples,
      first
        ? button(say("put_right.action.found"), () => openPractice(first.misreading, refresh), {
            kind: "main",
          })
        : button(say("table.close"), closeDialog, { kind: "main" }),
    );
  return [
    h("h2", { tabindex: -1 }, say("put_right.some_right", { right, count: runs })),
    outlook && h("p", null, outlook),
    examples.length > 0 && button(say("put_right.check_up.see_why"), seeWhy, { icon: "bulb" }),
    misreadingList(misreadings, refresh),
  ];
}

/**
 * If it fails, the next poll asks again.
 * @param {string} key
 * @param {() => Promise<void>} refresh
 */
async function loadResult(key, refresh) {
  /** @type {NonNullable<typeof ended>} */
  const loading = { key, result: null };
  ended = loading;
  await withErrorsIn(find("#problem"), async () => {
    loading.result = await request("GET", "/api/classes/{code}/me/check-up", classAuth("pupil"));
  });
  if (loading.result) await refresh();
  else ended = null;
}
