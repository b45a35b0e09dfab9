/** The banner under the header. It is not modal, so its question never interrupts a move. */

import { find, h } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { announce } from "./announcer.js";

/** @import { Child } from "../lib/dom.js" */

/** @typedef {{text: string, buttons: Child}} Prompt */

/** @param {Prompt[]} prompts Each has a row. */
export function showBanner(prompts) {
  const banner = find(".banner");
  const before = [...banner.querySelectorAll("p")].map((text) => text.textContent);
  const hadFocus = banner.contains(document.activeElement);
  banner.hidden = prompts.length === 0;
  patch(
    banner,
    prompts.map(({ text, buttons }) => [
      h("p", null, text),
      h("div", { class: "banner__buttons" }, buttons),
    ]),
  );
  const news = prompts.map(({ text }) => text).filter((text) => !before.includes(text));
  if (news.length > 0) announce(news.join(" "));
  const board = document.querySelector(".board");
  if (hadFocus && banner.hidden && board instanceof HTMLElement) board.focus();
}
