/** A question of the one-of-four quiz. */

import { codeBox, runName } from "../../check-up/parts.js";
import { request } from "../../lib/api.js";
import { find, h, symbol } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { classAuth } from "../credentials.js";

/** @import { NextQuestion, PupilTask } from "../../lib/schema.js" */

const DEBOUNCE_MS = 600;
/** A second tap must not answer a question that has only just appeared. */
let debouncing = false;

/**
 * @param {PupilTask} task
 * @param {NextQuestion} next
 * @param {() => Promise<void>} refresh
 */
export function quizQuestion({ number, count, done }, next, refresh) {
  /** @param {number} choice */
  async function answer(choice) {
    if (debouncing) return;
    debouncing = true;
    await withErrorsIn(find("#problem"), async () => {
      const body = { task: number, item: next.item, answer: String(choice) };
      await request("POST", "/api/classes/{code}/answers", {
        ...classAuth("pupil"),
        body,
        slow: true,
      });
      await refresh();
      find("#activity").querySelector("h2")?.focus();
    });
    setTimeout(() => {
      debouncing = false;
      for (const one of document.querySelectorAll(".choice")) one.ariaDisabled = null;
    }, DEBOUNCE_MS);
  }
  /** @type {(run: string[], at: number) => HTMLElement} */
  const choice = (run, at) =>
    h(
      "button",
      {
        type: "button",
        class: "button choice",
        "aria-disabled": debouncing || null,
        "aria-label": runName(run),
        onclick: () => answer(at),
      },
      run.map((card) => symbol(`card-${card}`)),
    );
  const takesOneCard = ["condition", "switch"].includes(next.kind);
  return h(
    "div",
    { class: "class-page", "data-key": next.item },
    h("h2", { tabindex: -1 }, say("classes.pupil.question", { number: done + 1, count })),
    h("p", null, say(takesOneCard ? "classes.pupil.which_card" : "classes.pupil.which_run")),
    codeBox({ takes_one: takesOneCard, lines: next.lines }),
    h("div", { class: "choices" }, next.choices.map(choice)),
  );
}
