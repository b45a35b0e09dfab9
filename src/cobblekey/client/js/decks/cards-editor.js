/** The editor for a deck of cards: the list of Action Cards, the one chosen, and the numbers. */

import { contentsOf } from "../lib/decks.js";
import { fill, h, icon, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { cardAnalysis } from "./card-analysis.js";
import { cardForm } from "./card-form.js";
import { numberCounts } from "./number-counts.js";
import { button, freeId, newCard } from "./widgets.js";

/** @import { ActionCardDraft, CardDeckDraft, DeckCheckReport } from "../lib/schema.js" */

/**
 * @param {HTMLElement} container
 * @param {CardDeckDraft} deck It is changed in place.
 * @param {() => void} changed
 * @returns {import("./editor.js").KindEditor}
 */
export function createCardsEditor(container, deck, changed) {
  const cards = deck.actions;
  const list = h("ol", { class: "deck-list" });
  const formPanel = h("section", { class: "panel decks__part", "aria-label": say("decks.card") });
  const analysis = h("section", {
    class: "panel decks__part analysis",
    "aria-label": say("decks.odds"),
  });
  const restore = set(button("undo", say("decks.restore"), undoDelete), { hidden: true });
  /** @type {{card: ActionCardDraft, at: number}[]} */
  const deleted = [];
  /** @type {ReturnType<typeof cardForm> | null} */
  let form = null;
  let chosen = 0;

  const ids = () => cards.map((card) => card.id);

  /** @param {number} at */
  function open(at) {
    chosen = Math.max(0, Math.min(at, cards.length - 1));
    form = cards[chosen] ? cardForm(cards[chosen], changed) : null;
    const tools = [
      button("copy", say("decks.duplicate"), duplicate),
      button("cross", say("decks.delete_card"), remove),
    ];
    if (form) fill(formPanel, form.element, h("div", { class: "decks__row" }, tools));
    else fill(formPanel, say("error.deck_no_cards"));
    fill(analysis, form && h("p", { class: "decks__note" }, say("decks.trying")));
    [...list.children].forEach((item, index) => {
      set(/** @type {HTMLElement} */ (item.firstChild), { "aria-current": index === chosen });
    });
  }

  /** @param {number} at */
  function choose(at) {
    open(at);
    form?.focus();
    changed();
  }

  /** @param {number} at */
  function listChanged(at) {
    fill(list, cards.map(item));
    set(restore, { hidden: deleted.length === 0 });
    choose(at);
    const shown = list.children[chosen];
    if (shown instanceof HTMLElement) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
  }

  function add() {
    cards.push(newCard(ids()));
    listChanged(cards.length - 1);
  }

  function duplicate() {
    const id = freeId(cards[chosen].id.replace(/\d+$/, "") || "A", ids());
    cards.splice(chosen + 1, 0, { ...structuredClone(cards[chosen]), id });
    listChanged(chosen + 1);
  }

  function remove() {
    deleted.push({ card: cards.splice(chosen, 1)[0], at: chosen });
    listChanged(chosen);
  }

  function undoDelete() {
    const last = deleted.pop();
    if (!last) return;
    cards.splice(last.at, 0, last.card);
    listChanged(last.at);
  }

  /**
   * @param {ActionCardDraft} card
   * @param {number} at
   */
  function item(card, at) {
    return h("li", null, h("button", { type: "button", onclick: () => choose(at) }, label(card)));
  }

  /** @param {DeckCheckReport} report */
  function show(report) {
    /** @param {number} at */
    const diagnosticsOf = (at) => ({
      faults: report.faults.filter(({ card }) => card === at),
      warnings: report.warnings.filter(({ card }) => card === at),
    });
    cards.forEach((card, at) => {
      const severity = worstSeverity(diagnosticsOf(at));
      fill(/** @type {Element} */ (list.children[at].firstChild), label(card, severity));
    });
    if (!form) return;
    const { faults, warnings } = diagnosticsOf(chosen);
    const checked = contentsOf(report);
    form.show(faults, checked?.kind === "cards" ? checked.material.actions[chosen] : undefined);
    fill(analysis, cardAnalysis(report.study, cards[chosen], warnings, form.setPoints));
  }

  const adding = h("div", { class: "decks__row" }, button("plus", say("decks.add"), add), restore);
  const listPanel = h(
    "section",
    { class: "panel decks__part" },
    h("h2", null, say("decks.actions")),
    list,
    adding,
  );
  fill(
    container,
    h("div", { class: "cards-editor" }, listPanel, formPanel, analysis),
    numberCounts(deck, changed),
  );
  fill(list, cards.map(item));
  open(0);
  return { show, choose, chosen: () => (form ? chosen : null) };
}

/**
 * @param {ActionCardDraft} card
 * @param {"fault" | "warning" | null} [severity]
 */
function label({ id, title, code }, severity = null) {
  const mark = { class: `deck-list__${severity}`, role: "img" };
  return [
    h("b", null, id || "?"),
    h("span", null, h("bdi", null, title || code.split("\n")[0])),
    severity && h("i", { ...mark, "aria-label": say(`decks.${severity}`) }, icon("flag")),
  ];
}

/** @param {Pick<DeckCheckReport, "faults" | "warnings">} diagnostics */
function worstSeverity({ faults, warnings }) {
  if (faults.length > 0) return "fault";
  return warnings.length > 0 ? "warning" : null;
}
