/** Examples of a misreading, one at a time, in a dialog. */

import { codeBox, runView } from "../../check-up/parts.js";
import { refutationView } from "../../check-up/refutation.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, closeDialog, openDialog } from "../../table/dialog.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { ExampleJson } from "../../lib/schema.js" */

/** @param {...Child} buttons */
export const buttonRow = (...buttons) => h("div", { class: "dialog__buttons" }, buttons);

/**
 * A pupil's own wrong answers.
 * @param {ExampleJson[]} examples
 * @param {HTMLElement} last The button that follows the last of them.
 */
export function showExamples(examples, last, at = 0) {
  const next = () => showExamples(examples, last, at + 1);
  openDialog(
    "check",
    say("put_right.check_up.example", { number: at + 1, count: examples.length }),
    refutationView(examples[at]),
    buttonRow(at + 1 < examples.length ? button(say("unit.next"), next, { kind: "main" }) : last),
  );
}

/**
 * It covers the report and its names. The class predicts each answer before it is shown.
 * @param {string} title
 * @param {ExampleJson[]} examples
 */
export function projectExamples(title, examples, at = 0) {
  const example = examples[at];
  function reveal() {
    const next = () => projectExamples(title, examples, at + 1);
    const onward =
      at + 1 < examples.length
        ? button(say("class_check.project.another"), next, { kind: "main" })
        : button(say("table.close"), closeDialog);
    openDialog("project", title, refutationView(example, { large: true }), buttonRow(onward));
  }
  openDialog(
    "project",
    say("class_check.project.predict"),
    h("div", { class: "prediction" }, codeBox(example), runView(example.run, example.takes_one)),
    buttonRow(button(say("class_check.project.reveal"), reveal, { kind: "main" })),
  );
}
