/** The coach's strip under the header, and its pointers on the board. */

import { find, h, symbol } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { announce } from "./announcer.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Advice
 * @property {string} [title]
 * @property {string} text
 * @property {"good" | "bad"} [tone]
 * @property {Child} [buttons]
 */

/**
 * @typedef {object} Pointers
 * @property {string[]} [places] Cobble's cells ("1,0"), League's Action Cards ("action:W1") and
 *   Codinca's tiles ("a1") or Spirit Cards ("card T7").
 * @property {string[]} [cards] In the hand.
 */

// The rules live outside the board, so they outlast its redrawing.
const pointers = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, pointers];

/** @param {Advice | null} advice */
export function showCoach(advice) {
  const strip = find(".coach");
  const words = advice ? [advice.title, advice.text].filter(Boolean).join(". ") : "";
  const hadFocus = strip.contains(document.activeElement);
  strip.hidden = advice === null;
  strip.dataset.tone = advice?.tone ?? "";
  patch(
    strip,
    advice && [
      symbol("avatar-bot", { class: "avatar" }),
      h("p", { class: "coach__words" }, advice.title && h("b", null, advice.title), advice.text),
      h("div", { class: "coach__buttons" }, advice.buttons),
    ],
  );
  if (words && words !== strip.dataset.said) announce(words);
  strip.dataset.said = words;
  if (hadFocus && !strip.contains(document.activeElement)) {
    const heir = strip.querySelector("button") ?? document.querySelector(".board");
    if (heir instanceof HTMLElement) heir.focus();
  }
}

/**
 * Ring some parts of the board, in place of any that were ringed before.
 * @param {Board | null} board
 * @param {Pointers} [at]
 */
export function point(board, { places = [], cards = [] } = {}) {
  /** @type {(name: string, value: string) => string} */
  const having = (name, value) => `[data-${name}="${CSS.escape(value)}"]`;
  const targets = [
    ...places.flatMap((place) => [having("place", place), having("piece", place)]),
    ...cards.map((card) => `.hand ${having("card", card)}`),
  ];
  const ring = "outline: 4px dashed var(--pointer); outline-offset: 3px; z-index: 1";
  pointers.replaceSync(`.board :is(${targets.join()}):not(:focus-visible) { ${ring} }`);
  if (places.length > 0) board?.reveal?.(places);
}
