/** A pupil's misreadings, and the dialog in which they practise one. The server keeps their place. */

import { askRuns } from "../../check-up/ask.js";
import { refutationView } from "../../check-up/refutation.js";
import { request } from "../../lib/api.js";
import { find, h, icon } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { button, closeDialog, openDialog } from "../../table/dialog.js";
import { classAuth } from "../credentials.js";
import { buttonRow, showExamples } from "./examples.js";

/** @import { OwnMisreading, PracticeMarks, PracticeQuestion, PupilStatus } from "../../lib/schema.js" */

const ICONS = { found: "flag", practised: "undo", cleared: "check" };

/**
 * @param {PupilStatus} status
 * @param {() => Promise<void>} refresh
 */
export function misreadingsPanel({ misreadings }, refresh) {
  if (misreadings.every(({ stage }) => stage === "cleared")) return null;
  return h(
    "section",
    { class: "panel box", "data-key": "misreadings" },
    h("h2", null, say("put_right.title")),
    misreadingList(misreadings, refresh),
  );
}

/**
 * @param {OwnMisreading[]} misreadings
 * @param {() => Promise<void>} refresh
 */
export function misreadingList(misreadings, refresh) {
  const items = misreadings.map(({ misreading, stage, due }) => {
    const rests = !due && stage !== "cleared";
    const state = say(rests ? `class_check.pupil.rests_${stage}` : `put_right.state.${stage}`);
    const practise = () => openPractice(misreading, refresh);
    return h(
      "li",
      { "data-key": misreading, "data-state": stage },
      icon(ICONS[stage]),
      h(
        "div",
        null,
        h("b", null, say(`misreading.${misreading}.name`)),
        h("p", { class: "misreadings__state" }, state),
      ),
      due && button(say(`put_right.action.${stage}`), practise, { kind: "main" }),
    );
  });
  return items.length > 0 && h("ul", { class: "misreadings" }, items);
}

/**
 * @param {string} misreading
 * @param {() => Promise<void>} refresh
 */
export function openPractice(misreading, refresh) {
  const name = say(`misreading.${misreading}.name`);
  const auth = classAuth("pupil");
  const options = { ...auth, params: { ...auth.params, misreading } };

  function loadQuestion() {
    const dialog = document.querySelector("dialog");
    return withErrorsIn(find("#problem"), async () => {
      const question = await request("POST", "/api/classes/{code}/me/practice/{misreading}", {
        ...options,
        slow: true,
      }).catch((error) => {
        // The page says why, and the dialog would cover that.
        closeDialog();
        throw error;
      });
      if (dialog !== document.querySelector("dialog")) return;
      // A pupil who comes from their examples needs no reminder of them.
      if (dialog || !question.reminder) return ask(question);
      const start = button(say("put_right.practice.start"), () => ask(question), { kind: "main" });
      openDialog("check", name, refutationView(question.reminder), buttonRow(start));
    });
  }

  /** @param {PracticeQuestion} question */
  function ask(question) {
    const { practice, item, count } = question;
    const problem = h("p", { class: "problem", role: "alert" });
    const { element, send } = askRuns(question, (answers) =>
      withErrorsIn(problem, async () => {
        const marks = await request(
          "POST",
          "/api/classes/{code}/me/practice/{misreading}/answers",
          {
            ...options,
            body: { practice, item, answers },
            slow: true,
          },
        );
        if (element.isConnected) await showMarks(marks);
      }),
    );
    const title = say("put_right.practice.question", { name, number: item + 1, count });
    openDialog("check", title, element, problem, buttonRow(send));
  }

  /** @param {PracticeMarks} marks */
  function showMarks({ examples, passed, stage }) {
    const goOn = () => (passed === null ? loadQuestion() : showOutcome(stage));
    if (examples.length === 0) return goOn();
    showExamples(examples, button(say("put_right.go_on"), goOn, { kind: "main" }));
  }

  /** @param {OwnMisreading["stage"]} stage */
  function showOutcome(stage) {
    openDialog(
      "confirm",
      say(`put_right.outcome.${stage}`),
      h("p", null, say(`class_check.pupil.outcome_${stage}`)),
      buttonRow(button(say("put_right.go_on"), closeDialog, { kind: "main" })),
    );
    return refresh();
  }

  return loadQuestion();
}
