/** A button that opens a refutation, for a screen that has no room for one. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button, closeDialog, openDialog } from "../table/dialog.js";
import { refutationView } from "./refutation.js";

/**
 * @param {import("../lib/schema.js").ExampleJson} example
 * @param {import("../lib/dom.js").Child} [more] Further buttons for the dialog.
 */
export function whyButton(example, more) {
  return button(say("put_right.why"), () => {
    const close = button(say("put_right.close"), closeDialog, { kind: "main" });
    const buttons = h("div", { class: "dialog__buttons" }, more, close);
    openDialog("refutation", say("put_right.two_readings"), refutationView(example), buttons);
  });
}
