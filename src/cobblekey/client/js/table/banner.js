/** The banner under the header. It is not modal, so its question never interrupts a move. */

import { find, h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { announce } from "./announcer.js";

/** @import { Child } from "../lib/dom.js" */

/** @typedef {{text: string, buttons: Child}} Prompt */

/** @param {Prompt | null} prompt */
export function showBanner(prompt) {
  const banner = find(".banner");
  const before = banner.hidden ? null : banner.firstChild?.textContent;
  const hadFocus = banner.contains(document.activeElement);
  banner.hidden = prompt === null;
  patch(
    banner,
    prompt && [h("p", null, prompt.text), h("div", { class: "banner__buttons" }, prompt.buttons)],
  );
  if (prompt && prompt.text !== before) announce(prompt.text);
  const board = document.querySelector(".board");
  if (hadFocus && !prompt && board instanceof HTMLElement) board.focus();
}
