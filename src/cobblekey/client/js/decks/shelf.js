/** The decks that this browser keeps, and the ways to begin another. */

import { request } from "../lib/api.js";
import { allDecks, forgetDeck, keepDeck, newDeck } from "../lib/decks.js";
import { fill, find, h, set, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { attempt } from "../site/create-table.js";
import { showEditor } from "./editor.js";
import { importFile } from "./files.js";
import { button, findingList, firstCard, useLinks } from "./parts.js";

/** @import { KeptDeck, Kind } from "../lib/decks.js" */

const problem = find("#problem");
const notice = find("#imported");

export function showShelf() {
  find("#new-blank").onclick = () => begin("cards", say("decks.untitled"), [firstCard([])]);
  find("#new-cards").onclick = () => begin("cards", say("decks.untitled"));
  find("#new-codinca").onclick = () => begin("codinca", say("decks.untitled_codinca"));
  const input = /** @type {HTMLInputElement} */ (find("#import"));
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) await attempt(problem, () => take(file));
    input.value = "";
  };
  list();
  set(find("#shelf"), { hidden: false });
}

/**
 * @param {Kind} kind
 * @param {string} name
 * @param {object[]} [actions] In place of the standard ones.
 */
function begin(kind, name, actions) {
  return attempt(problem, async () => {
    const material = (await request("GET", "/api/decks/standard"))[kind];
    if (kind === "cards") Object.assign(material, { name, actions: actions ?? material.actions });
    const deck = newDeck(kind, name, material);
    edit(deck, keepDeck(deck));
  });
}

/**
 * A deck that the browser could not store would be lost on the way to another page.
 * @param {KeptDeck} deck
 * @param {boolean} stored
 */
function edit(deck, stored) {
  if (stored) return location.assign(`/decks?deck=${deck.id}`);
  set(find("#shelf"), { hidden: true });
  showEditor(deck);
}

/** @param {File} file */
async function take(file) {
  fill(notice);
  const report = await importFile(file);
  let outcome = say("decks.refused", { file: file.name });
  if (report.material) {
    const name = report.material.name || file.name.replace(/\.\w+$/, "");
    if (report.kind === "cards") report.material.name = name.slice(0, 200);
    const deck = newDeck(report.kind, name, report.material);
    if (!keepDeck(deck)) edit(deck, false);
    outcome = say(report.faults.length ? "decks.imported_faults" : "decks.imported", { name });
  }
  tell(h("b", null, outcome), findingList(report));
  list();
}

/** @param {import("../lib/dom.js").Children} children */
function tell(...children) {
  fill(notice, h("div", { class: "panel decks__part" }, children));
}

/** @param {KeptDeck} deck */
function remove(deck) {
  forgetDeck(deck.id);
  const undo = button("undo", say("decks.undo"), () => {
    keepDeck(deck);
    fill(notice);
    list();
  });
  tell(h("div", { class: "decks__row" }, say("decks.deleted", { name: deck.name }), undo));
  list();
  undo.focus();
}

function list() {
  fill(find("#kept"), allDecks().map(item));
}

/** @param {KeptDeck} deck */
function item(deck) {
  const { id, kind, name, material } = deck;
  const count = kind === "cards" ? material.actions.length : Object.keys(material.traps).length;
  return h(
    "li",
    { class: "panel decks__part" },
    h(
      "div",
      { class: "decks__title" },
      symbol(kind === "cards" ? "back-action" : "tile-fire-gold"),
      h("div", null, h("h2", null, name), h("small", null, say(`decks.holds.${kind}`, { count }))),
    ),
    h(
      "div",
      { class: "decks__row" },
      h("a", { class: "button button--main", href: `/decks?deck=${id}` }, say("decks.edit")),
      useLinks(deck),
      button("cross", say("decks.delete"), () => remove(deck)),
    ),
  );
}
