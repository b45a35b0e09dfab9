/** What the deck list and the editor share. */

import { canUse } from "../lib/decks.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";

/** @import { SavedDeck } from "../lib/decks.js" */
/** @import { ActionCardDraft, DeckDiagnosticJson, DeckReport, GameJson } from "../lib/schema.js" */

/**
 * Links to print a deck, to referee it, and to play each game that can use it.
 * @param {SavedDeck} deck
 * @param {GameJson[]} games
 */
export function deckLinks(deck, games) {
  const play = games
    .filter((game) => canUse(game, deck))
    .map(({ game }) =>
      h(
        "a",
        { class: "button", href: url("/new", { game, deck: deck.id }) },
        icon("play"),
        say(`game.${game}`),
      ),
    );
  const print = h(
    "a",
    { class: "button", href: url("/print", { deck: deck.id }) },
    say("decks.print"),
  );
  const referee = h(
    "a",
    { class: "button", href: url("/referee", { deck: deck.id }) },
    say("referee.title"),
  );
  return [...play, print, ...(deck.kind === "cards" ? [referee] : [])];
}

/**
 * @param {Pick<DeckReport, "faults" | "warnings">} report
 * @param {(finding: DeckDiagnosticJson) => Node | string} [content]
 */
export function diagnosticList({ faults, warnings }, content = (diagnostic) => diagnostic.message) {
  /** @param {"fault" | "warning"} severity */
  const item = (severity) => (/** @type {DeckDiagnosticJson} */ diagnostic) =>
    h(
      "li",
      { class: `diagnostic--${severity}` },
      h("b", null, say(`decks.${severity}`)),
      content(diagnostic),
    );
  const items = [...faults.map(item("fault")), ...warnings.map(item("warning"))];
  return items.length > 0 && h("ul", { class: "diagnostics" }, items);
}

/**
 * @param {string} iconName
 * @param {string} label
 * @param {() => void} onclick
 */
export function button(iconName, label, onclick) {
  return h("button", { type: "button", class: "button", onclick }, icon(iconName), label);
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

/**
 * @param {string[]} taken
 * @returns {ActionCardDraft}
 */
export function newCard(taken) {
  const blank = { title: "", face: [], concept: "", level: 0 };
  const code = "return card.value > 3";
  return { id: freeId("A", taken), kind: "condition", points: 1, copies: 1, ...blank, code };
}

/**
 * A whole number, or else the text as it was typed, for the server to report.
 * @param {string} typed
 */
export function numberOrText(typed) {
  return /^\d+$/.test(typed) ? Number(typed) : typed;
}
