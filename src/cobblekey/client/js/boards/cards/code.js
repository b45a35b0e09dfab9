/** An Action Card's band and its code. */

import "./glossary.js";
import { h, parseMarkup } from "../../lib/dom.js";
import { isolate, say } from "../../lib/i18n.js";

/** @import { Deck } from "./deck.js" */

/** @type {Record<string, string>} */
const KEYWORDS = { condition: "if", switch: "match", data: "[ ]", function: "def" };

/**
 * @param {Deck} deck
 * @param {string} card
 */
export function band(deck, card) {
  const { kind, points } = deck.action(card);
  return [
    h("code", { class: "band__kind" }, KEYWORDS[kind] ?? kind),
    h("b", { class: "band__name" }, h("bdi", null, deck.name(card))),
    h("b", { class: "band__points" }, points),
  ];
}

/**
 * @param {Deck} deck
 * @param {string} card
 * @param {number | null} [current] The line to mark, counted from 1.
 */
export function listing(deck, card, current) {
  return codeView(deck.action(card).lines, deck.takesOne(card), current);
}

/**
 * A card's code under the `def` whose body it is. Inside a Tab stop, the arrows explain its words.
 * @param {string[]} markups Its highlighted lines, as the server sends them.
 * @param {boolean} takesOne
 * @param {number | null} [current]
 */
export function codeView(markups, takesOne, current) {
  const lines = markups.map((markup, index) => {
    const indent = markup.match(/^[ \t]*/)?.[0] ?? "";
    const width = indent.replaceAll("\t", "    ").length;
    return h(
      "span",
      { class: "listing__line", "aria-current": index + 1 === current ? "step" : null },
      h("span", { class: "listing__number" }, index + 1),
      h("span", { class: "listing__indent", style: { "--spaces": width } }, indent),
      h("span", { class: "listing__text" }, phrases(markup.slice(indent.length))),
    );
  });
  return h("code", { class: "code listing" }, defLine(takesOne ? "card" : "cards"), lines);
}

/**
 * It has no number, since refusals and traces count the card's own lines.
 * @param {string} parameter
 */
function defLine(parameter) {
  /** @type {(name: string, text: string, style?: string) => HTMLElement} */
  const term = (name, text, style) => h("span", { "data-term": name, class: style }, text);
  return h(
    "span",
    { class: "listing__def" },
    h(
      "span",
      null,
      [term("def", "def", "k"), " ", term("solves", "solves"), term("parameters", "(")],
      [term(parameter, parameter), term("parameters", ")"), term("block", ":")],
    ),
    h("span", {
      class: "listing__hint",
      "aria-hidden": true,
      "data-tap": say("glossary_hint.tap"),
      "data-keys": say("glossary_hint.keys"),
    }),
  );
}

/**
 * Code as plain text, in which no right-to-left name or string reorders the signs beside it.
 * @param {string} code
 */
export function inCodeOrder(code) {
  return code.replace(/"[^"]*"|'[^']*'|[\p{L}\p{M}\p{N}_]+/gu, isolate);
}

/**
 * A line in pieces that stay whole, so that it wraps before an operator or after a comma.
 * @param {string} markup
 */
function phrases(markup) {
  /** @type {Node[][]} */
  const pieces = [[]];
  let before = "";
  for (const node of [...parseMarkup(markup).childNodes]) {
    const joins = node instanceof Element && node.querySelector(".o, .ow, .k") !== null;
    if (before.endsWith(", ") || (joins && before.endsWith(" "))) pieces.push([]);
    pieces.at(-1)?.push(node);
    before += node.textContent;
  }
  return pieces.map((nodes) => h("span", { class: "listing__phrase" }, nodes));
}
