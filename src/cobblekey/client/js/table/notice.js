/** The notice that shows why a move or a request was refused. */

import { fill, find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { announce } from "./announcer.js";
import { sound } from "./sound.js";

export function createNotice() {
  const text = h("p", { class: "notice__text" });
  const dismiss = {
    type: "button",
    class: "button button--quiet",
    onclick: () => showRefusal(null),
  };
  const element = h(
    "div",
    { class: "notice", hidden: true },
    icon("cross"),
    text,
    h("button", dismiss, say("table.ok")),
  );

  /** @param {string | null} reason */
  function showRefusal(reason) {
    element.hidden = reason === null;
    fill(text, reason);
    if (reason === null) return;
    if (!element.isConnected) find(".strips").append(element);
    announce(reason);
    sound("refuse");
  }

  return { element, showRefusal };
}
