/** The workbench for a deck of cards: the list of Action Cards, the one chosen, and the numbers. */

import { fill, h, icon, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { cardForm } from "./card-form.js";
import { numberCounts } from "./numbers.js";
import { button, firstCard, freeId } from "./parts.js";
import { studyOf } from "./study.js";

/** @import { Report } from "./parts.js" */

/**
 * @param {HTMLElement} holder
 * @param {any} deck It is changed in place.
 * @param {() => void} changed
 * @returns {import("./editor.js").Workbench}
 */
export function editCards(holder, deck, changed) {
  /** @type {any[]} */
  const cards = deck.actions;
  const list = h("ol", { class: "deck-list" });
  const writing = h("section", { class: "panel decks__part", "aria-label": say("decks.card") });
  const study = h("section", { class: "panel decks__part study", "aria-label": say("decks.odds") });
  const restore = set(button("undo", say("decks.restore"), putBack), { hidden: true });
  /** @type {{card: any, at: number}[]} */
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
    const parts = form && [form.element, h("div", { class: "decks__row" }, tools)];
    fill(writing, parts ?? say("error.deck_no_cards"));
    fill(study, form && h("p", { class: "decks__note" }, say("decks.trying")));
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
  function reordered(at) {
    fill(list, cards.map(item));
    set(restore, { hidden: deleted.length === 0 });
    choose(at);
    const shown = list.children[chosen];
    if (shown instanceof HTMLElement) list.scrollTop = shown.offsetTop - list.clientHeight / 2;
  }

  function add() {
    reordered(cards.push(firstCard(ids())) - 1);
  }

  function duplicate() {
    const id = freeId(cards[chosen].id.replace(/\d+$/, "") || "A", ids());
    cards.splice(chosen + 1, 0, { ...structuredClone(cards[chosen]), id });
    reordered(chosen + 1);
  }

  function remove() {
    deleted.push({ card: cards.splice(chosen, 1)[0], at: chosen });
    reordered(chosen);
  }

  function putBack() {
    const last = deleted.pop();
    if (!last) return;
    cards.splice(last.at, 0, last.card);
    reordered(last.at);
  }

  /**
   * @param {any} card
   * @param {number} at
   */
  function item(card, at) {
    return h("li", null, h("button", { type: "button", onclick: () => choose(at) }, label(card)));
  }

  /** @param {Report} report */
  function show(report) {
    /** @param {number} at */
    const about = (at) => ({
      faults: report.faults.filter(({ card }) => card === at),
      warnings: report.warnings.filter(({ card }) => card === at),
    });
    cards.forEach((card, at) => {
      const { faults, warnings } = about(at);
      const weight = faults.length ? "fault" : warnings.length ? "warning" : null;
      fill(/** @type {Element} */ (list.children[at].firstChild), label(card, weight));
    });
    if (!form) return;
    form.show(about(chosen).faults, report.material?.actions[chosen]);
    fill(study, studyOf(report.study, cards[chosen], about(chosen).warnings, form.setPoints));
  }

  const adding = h("div", { class: "decks__row" }, button("plus", say("decks.add"), add), restore);
  const listed = h(
    "section",
    { class: "panel decks__part" },
    h("h2", null, say("decks.actions")),
    list,
    adding,
  );
  fill(holder, h("div", { class: "bench" }, listed, writing, study), numberCounts(deck, changed));
  fill(list, cards.map(item));
  open(0);
  return { show, choose, chosen: () => (form ? chosen : null) };
}

/**
 * @param {any} card
 * @param {"fault" | "warning" | null} [weight]
 */
function label({ id, title, code }, weight = null) {
  const mark = { class: `deck-list__${weight}`, role: "img" };
  return [
    h("b", null, id || "?"),
    h("span", null, title || code.split("\n")[0]),
    weight && h("i", { ...mark, "aria-label": say(`decks.${weight}`) }, icon("flag")),
  ];
}
