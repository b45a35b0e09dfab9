/** The coach's strip under the header, and its highlights on the board. */

import { find, h, symbol } from "../lib/dom.js";
import { patch } from "../lib/patch.js";
import { announce } from "./announcer.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} CoachMessage
 * @property {string} [title]
 * @property {string} text
 * @property {"good" | "bad"} [tone]
 * @property {Child} [buttons]
 */

/**
 * @typedef {object} Highlights
 * @property {string[]} [places] Cobble's cells ("1,0"), League's Action Cards ("action:W1") and
 *   Codinca's tiles ("a1") or Spirit Cards ("card T7").
 * @property {string[]} [cards] In the hand.
 */

// Highlights are CSS rules in a sheet of their own, so they survive the board's redrawing.
const highlightRules = new CSSStyleSheet();
document.adoptedStyleSheets = [...document.adoptedStyleSheets, highlightRules];

/** @param {CoachMessage | null} message */
export function showCoach(message) {
  const strip = find(".coach");
  const spoken = message ? [message.title, message.text].filter(Boolean).join(". ") : "";
  const hadFocus = strip.contains(document.activeElement);
  strip.hidden = message === null;
  strip.dataset.tone = message?.tone ?? "";
  patch(
    strip,
    message && [
      symbol("avatar-bot", { class: "avatar" }),
      h("p", { class: "coach__words" }, message.title && h("b", null, message.title), message.text),
      h("div", { class: "coach__buttons" }, message.buttons),
    ],
  );
  if (spoken && spoken !== strip.dataset.said) announce(spoken);
  strip.dataset.said = spoken;
  if (hadFocus && !strip.contains(document.activeElement)) {
    const successor = strip.querySelector("button") ?? document.querySelector(".board");
    if (successor instanceof HTMLElement) successor.focus();
  }
}

/**
 * Outline some parts of the board, in place of any earlier highlights.
 * @param {Board | null} board
 * @param {Highlights} [at]
 */
export function highlight(board, { places = [], cards = [] } = {}) {
  /** @type {(name: string, value: string) => string} */
  const selector = (name, value) => `[data-${name}="${CSS.escape(value)}"]`;
  const targets = [
    ...places.flatMap((place) => [selector("place", place), selector("piece", place)]),
    ...cards.map((card) => `.hand ${selector("card", card)}`),
  ];
  const ring = "outline: 4px dashed var(--pointer); outline-offset: 3px; z-index: 1";
  highlightRules.replaceSync(`.board :is(${targets.join()}):not(:focus-visible) { ${ring} }`);
  if (places.length > 0) board?.reveal?.(places);
}
