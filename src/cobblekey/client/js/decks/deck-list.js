/** The decks saved in this browser, and the ways to start another. */

import { request } from "../lib/api.js";
import { allDecks, contentsOf, newDeck, removeDeck, saveDeck, unkeptDecks } from "../lib/decks.js";
import { fill, find, h, set, symbol } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { showEditor } from "./editor.js";
import { importedName, importFile } from "./files.js";
import { button, deckLinks, diagnosticList, newCard } from "./widgets.js";

/** @import { Contents, SavedDeck } from "../lib/decks.js" */
/** @import { Children } from "../lib/dom.js" */
/** @import { ActionCardDraft, GameJson } from "../lib/schema.js" */

const problem = find("#problem");
const notice = find("#imported");

/** @param {GameJson[]} games */
export function showDeckList(games) {
  /** @param {() => Promise<SavedDeck>} create */
  function start(create) {
    withErrorsIn(problem, async () => {
      const deck = await create();
      if (saveDeck(deck)) location.assign(editorUrl(deck));
      else editInPlace(deck);
    });
  }

  /** @param {SavedDeck} deck It could not be stored, so going to another page would lose it. */
  function editInPlace(deck) {
    set(find("#overview"), { hidden: true });
    showEditor(deck, games);
  }

  /** @param {File} file */
  async function importDeck(file) {
    fill(notice);
    const report = await importFile(file);
    let outcome = say("decks.refused", { file: file.name });
    const contents = contentsOf(report);
    if (contents) {
      const deck = importedDeck(contents, file.name);
      if (!saveDeck(deck)) editInPlace(deck);
      const key = report.faults.length ? "decks.imported_faults" : "decks.imported";
      outcome = say(key, { name: deck.name });
    }
    showNotice(h("b", null, outcome), diagnosticList(report));
    draw();
  }

  /** @param {SavedDeck} deck */
  function remove(deck) {
    removeDeck(deck.id);
    const undo = button("undo", say("decks.undo"), () => {
      saveDeck(deck);
      fill(notice);
      draw();
    });
    showNotice(h("div", { class: "decks__row" }, say("decks.deleted", { name: deck.name }), undo));
    draw();
    undo.focus();
  }

  /**
   * @param {SavedDeck} deck
   * @param {boolean} isKept
   */
  function item(deck, isKept) {
    const { picture, count } = summary(deck);
    const contents = h("small", null, say(`decks.holds.${deck.kind}`, { count }));
    return h(
      "li",
      { class: "panel decks__part" },
      h(
        "div",
        { class: "decks__title" },
        symbol(picture),
        h("div", null, h("h2", null, h("bdi", null, deck.name)), contents),
      ),
      !isKept && h("p", { class: "problem" }, say("decks.not_kept")),
      h(
        "div",
        { class: "decks__row" },
        h("a", { class: "button button--main", href: editorUrl(deck) }, say("decks.edit")),
        deckLinks(deck, games),
        button("cross", say("decks.delete"), () => remove(deck)),
      ),
    );
  }

  function draw() {
    const unkept = unkeptDecks();
    const items = allDecks().map((deck) => item(deck, !unkept.has(deck.id)));
    fill(find("#saved"), items);
  }

  find("#new-blank").onclick = () => start(() => newCardDeck([newCard([])]));
  find("#new-cards").onclick = () => start(newCardDeck);
  find("#new-codinca").onclick = () => start(newCodincaDeck);
  const input = /** @type {HTMLInputElement} */ (find("#import"));
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) await withErrorsIn(problem, () => importDeck(file));
    input.value = "";
  };
  draw();
  set(find("#overview"), { hidden: false });
}

/** @param {ActionCardDraft[]} [actions] In place of the standard ones. */
async function newCardDeck(actions) {
  const { cards } = await request("GET", "/api/decks/standard");
  const name = say("decks.untitled");
  const material = { ...cards, name, actions: actions ?? cards.actions };
  return newDeck(name, { kind: "cards", material });
}

async function newCodincaDeck() {
  const { codinca } = await request("GET", "/api/decks/standard");
  return newDeck(say("decks.untitled_codinca"), { kind: "codinca", material: codinca });
}

/**
 * @param {Contents} contents
 * @param {string} fileName
 */
function importedDeck(contents, fileName) {
  const name = importedName(contents, fileName);
  if (contents.kind !== "cards") return newDeck(name, contents);
  return newDeck(name, { kind: "cards", material: { ...contents.material, name } });
}

/** @param {SavedDeck} deck */
function summary({ kind, material }) {
  if (kind === "cards") return { picture: "back-action", count: material.actions.length };
  return { picture: "tile-fire-gold", count: Object.keys(material.traps).length };
}

/** @param {SavedDeck} deck */
function editorUrl({ id }) {
  return url("/decks", { deck: id });
}

/** @param {Children} children */
function showNotice(...children) {
  fill(notice, h("div", { class: "panel decks__part" }, children));
}
