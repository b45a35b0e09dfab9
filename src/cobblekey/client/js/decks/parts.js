/** What the shelf and the editor both show. */

import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { KeptDeck } from "../lib/decks.js" */

/**
 * @typedef {object} Finding
 * @property {number | null} card Its place in `actions`.
 * @property {string | null} field
 * @property {string} code
 * @property {Record<string, any>} facts
 * @property {string} reason
 * @property {string} message The reason, after its place.
 */

/**
 * @typedef {object} Study
 * @property {string[][]} solving
 * @property {string[][]} failing
 * @property {number | null} [chance]
 * @property {boolean} [exact]
 * @property {number | null} [suggested_points]
 * @property {string} [svg]
 */

/**
 * @typedef {object} Report
 * @property {"cards" | "codinca"} kind
 * @property {any} material
 * @property {Finding[]} faults
 * @property {Finding[]} warnings
 * @property {Study | null} [study]
 */

const GAMES = { cards: ["cobble", "league"], codinca: ["codinca"] };

/** @param {KeptDeck} deck */
export function useLinks({ id, kind }) {
  const play = GAMES[kind].map((game) =>
    h(
      "a",
      { class: "button", href: `/new?game=${game}&deck=${id}` },
      icon("play"),
      say(`game.${game}`),
    ),
  );
  return [...play, h("a", { class: "button", href: `/print?deck=${id}` }, say("decks.print"))];
}

/**
 * @param {Pick<Report, "faults" | "warnings">} report
 * @param {(finding: Finding) => Node | string} [shown]
 */
export function findingList({ faults, warnings }, shown = (finding) => finding.message) {
  /** @param {"fault" | "warning"} weight */
  const item = (weight) => (/** @type {Finding} */ finding) =>
    h("li", { class: `finding--${weight}` }, h("b", null, say(`decks.${weight}`)), shown(finding));
  const items = [...faults.map(item("fault")), ...warnings.map(item("warning"))];
  return items.length > 0 && h("ul", { class: "findings" }, items);
}

/**
 * @param {string} picture
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(picture, label, onclick) {
  return h("button", { type: "button", class: "button", onclick }, icon(picture), label);
}

/**
 * @param {string} prefix
 * @param {string[]} taken
 * @returns {string} The first id with this prefix that is free.
 */
export function freeId(prefix, taken) {
  const used = new Set(taken.map((id) => id.toLowerCase()));
  let number = 1;
  while (used.has(`${prefix}${number}`.toLowerCase())) number += 1;
  return `${prefix}${number}`;
}

/** @param {string[]} taken */
export function firstCard(taken) {
  const words = { title: "", face: [], concept: "", level: 0 };
  const code = "return card.value > 3";
  return { id: freeId("A", taken), kind: "condition", points: 1, copies: 1, ...words, code };
}
