/** A writing exercise of any kind. It makes no request of its own, so any page can mount it. */

import { markedText } from "../course/prose.js";
import { ApiError } from "../lib/api.js";
import { fill, h, icon, set } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { codeEditor } from "./code-editor.js";
import { runPictures, tracer, verdict } from "./feedback.js";
import { ordering } from "./ordering.js";

/** @import { ExerciseJson, DrawnMarkJson } from "../lib/schema.js" */

/**
 * @typedef {object} Options
 * @property {(code: string) => Promise<DrawnMarkJson>} mark
 * @property {() => void} onSolved
 */

/**
 * The page places `element`, and `checkButton` where it stays in sight.
 * @param {ExerciseJson} exercise
 * @param {Options} options
 */
export function createExercise(exercise, { mark, onSolved }) {
  const { name: draft, lines, spares, header, takes_one: takesOne, code } = exercise;
  const work =
    exercise.kind === "order"
      ? ordering({ draft, lines, spares, header, onChange })
      : codeEditor({ draft, takesOne, code, onChange, onSubmit: check });
  const feedback = h("div", { class: "exercise__feedback" });
  const stale = h("p", { class: "muted", hidden: true }, say("writing.stale"));
  const main = { type: "button", class: "button button--main", onclick: check };
  const checkButton = h("button", main, say("writing.check"));
  const quiet = { type: "button", class: "button button--quiet exercise__reset" };
  const resetButton = h("button", { ...quiet, onclick: reset });
  /** @type {string | null} The code that the feedback is about. */
  let checked = null;
  /** @type {string | null} The code that starting again threw away, until the next change. */
  let discarded = null;
  let isChecking = false;

  function onChange() {
    stale.hidden = work.code === checked;
    offerUndo(null);
  }

  /** @param {string | null} lost */
  function offerUndo(lost) {
    discarded = lost;
    fill(resetButton, icon("undo"), say(lost === null ? "writing.reset" : "writing.undo_reset"));
  }

  function reset() {
    const before = work.code;
    const undone = discarded;
    if (undone === null) work.reset();
    else work.setCode(undone);
    fill(feedback);
    offerUndo(undone === null && work.code !== before ? before : null);
  }

  async function check() {
    if (isChecking) return;
    if (!work.code.trim()) {
      fill(feedback);
      return showFault({ message: say(`writing.empty.${lines.length > 0 ? "lines" : "code"}`) });
    }
    const sent = work.code;
    setChecking(true);
    try {
      await show(await mark(sent), sent);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(feedback, errorMessage(error)).scrollIntoView({ block: "nearest" });
    } finally {
      setChecking(false);
    }
  }

  /** @param {boolean} wanted */
  function setChecking(wanted) {
    isChecking = wanted;
    set(checkButton, { "aria-disabled": wanted });
  }

  /** @param {{message: string, line?: number | null}} fault */
  function showFault(fault) {
    work.showFault(fault);
    work.element.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {DrawnMarkJson} marked
   * @param {string} sent
   */
  async function show(marked, sent) {
    if (marked.outcome === "right") onSolved();
    if (marked.outcome === "error") {
      fill(feedback);
      return showFault(marked);
    }
    const note = verdict(marked);
    work.showFault(null);
    fill(feedback, stale, note, await tracer(marked));
    checked = sent;
    stale.hidden = work.code === checked;
    // A pupil who has gone on typing keeps the caret.
    if (!stale.hidden) return;
    note.focus({ preventScroll: true });
    note.scrollIntoView({ block: "nearest" });
  }

  offerUndo(null);
  const reminder = exercise.kind === "write" && h("small", null, say("invent.reminder"));
  const element = h(
    "div",
    { class: "exercise", "data-kind": exercise.kind },
    brief(exercise),
    h("div", { class: "exercise__work" }, work.element, reminder, resetButton),
    feedback,
  );
  return { element, checkButton };
}

/** @param {ExerciseJson} exercise */
function brief({ task, brief: text, accepts, rejects }) {
  /** @type {(run: string[], solves: boolean) => import("../lib/dom.js").Child} */
  const example = (run, solves) =>
    run.length > 0 &&
    h(
      "li",
      { class: solves ? "verdict--good" : "verdict--bad" },
      runPictures(run),
      icon("arrow"),
      h("code", { lang: "en" }, solves ? "True" : "False"),
    );
  return h(
    "div",
    { class: "exercise__brief" },
    h("p", { class: "muted" }, markedText(task)),
    h("p", { class: "exercise__aim" }, markedText(text)),
    h(
      "ul",
      { class: "exercise__examples", "aria-label": say("writing.examples") },
      example(accepts, true),
      example(rejects, false),
    ),
  );
}
