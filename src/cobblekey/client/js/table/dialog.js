/** Dialogs and buttons, as the table page has them. */

import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { Child } from "../lib/dom.js" */

/**
 * Open a dialog in place of any other. It leaves the page when it closes.
 * @param {string} name Its class is `dialog--<name>`.
 * @param {string} title
 * @param {...Child} content
 */
export function openDialog(name, title, ...content) {
  closeDialog();
  const cross = h(
    "button",
    { type: "button", class: "button button--quiet dialog__close", onclick: closeDialog },
    icon("cross"),
    h("span", { class: "visually-hidden" }, say("table.close")),
  );
  const dialog = h(
    "dialog",
    { class: `dialog dialog--${name}`, "aria-label": title, onclose: () => dialog.remove() },
    h(
      "div",
      { class: "dialog__body" },
      h("h2", { class: "dialog__title", tabindex: -1, autofocus: true }, title),
      cross,
      content,
    ),
    h("div", { class: "visually-hidden dialog__announcer", "aria-live": "polite" }),
  );
  // The body fills the dialog, so a click on the dialog itself is a click on its backdrop.
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog) closeDialog();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeDialog() {
  const dialog = document.querySelector("body > dialog.dialog");
  if (dialog instanceof HTMLDialogElement) dialog.close();
  dialog?.remove();
}

/**
 * @param {string} label
 * @param {string | (() => unknown)} action What it does, or where it leads.
 * @param {{kind?: "main" | "quiet", icon?: string}} [look]
 */
export function button(label, action, look = {}) {
  const classes = ["button", look.kind && `button--${look.kind}`];
  const content = [look.icon && icon(look.icon), label];
  if (typeof action === "string") return h("a", { class: classes, href: action }, content);
  const onclick = () => void action();
  return h("button", { type: "button", class: classes, onclick }, content);
}

/**
 * Ask before doing something that cannot be undone.
 * @param {string} title
 * @param {Child} content
 * @param {{no: string, yes: string, action: () => unknown}} choice
 */
export function confirm(title, content, { no, yes, action }) {
  function go() {
    closeDialog();
    action();
  }
  const buttons = [button(no, closeDialog), button(yes, go, { kind: "main" })];
  openDialog("confirm", title, content, h("div", { class: "dialog__buttons" }, buttons));
}
