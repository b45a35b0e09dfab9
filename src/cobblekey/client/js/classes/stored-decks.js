/** The decks that a class keeps on the server: adding, copying and removing them. */

import { importedName, importFile } from "../decks/files.js";
import { request } from "../lib/api.js";
import { allDecks, contentsOf, newDeck, saveDeck } from "../lib/decks.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, confirm } from "../table/dialog.js";
import { classAuth, pageClassCode } from "./credentials.js";
import { storeDeck } from "./deck-choices.js";

/** @import { ClassDecks, DeckSummary } from "../lib/schema.js" */

/** @param {string} deck */
const about = (deck) => ({ ...classAuth("teacher"), params: { code: pageClassCode(), deck } });

export function setUpStoredDecks() {
  const problem = find("#decks-problem");
  const done = find("#decks-done");
  const menu = /** @type {HTMLSelectElement} */ (find("#browser-decks"));
  const fileInput = /** @type {HTMLInputElement} */ (find("#deck-file"));

  /** @param {() => Promise<unknown>} work */
  function attempt(work) {
    fill(done);
    return withErrorsIn(problem, work);
  }

  /** @param {ClassDecks} listing */
  function draw({ decks }) {
    patch(find("#decks"), decks.map(item));
    fillMenu();
  }

  function fillMenu() {
    const options = allDecks().map(({ id, name }) => h("option", { value: id }, name));
    patch(menu, options);
    find("#from-browser").hidden = options.length === 0;
  }

  /** @param {DeckSummary} deck */
  function item(deck) {
    return h(
      "li",
      { "data-key": deck.id },
      h(
        "div",
        { class: "card-list__text" },
        h("b", null, h("bdi", null, deck.name)),
        h("small", null, say(`decks.holds.${deck.kind}`, { count: deck.cards })),
      ),
      button(say("class_cards.decks.copy"), () => attempt(() => copy(deck))),
      button(say("class_cards.decks.remove"), () => remove(deck)),
    );
  }

  /** @param {DeckSummary} deck */
  async function copy({ id, name, kind }) {
    const { material } = await request("GET", "/api/classes/{code}/decks/{deck}", about(id));
    const contents = contentsOf({ kind, material });
    if (!contents) return;
    const deck = newDeck(name, contents);
    if (saveDeck(deck)) fill(done, say("class_cards.decks.copied", deck));
    else fill(problem, say("decks.not_kept"));
    fillMenu();
  }

  /** @param {DeckSummary} deck */
  function remove({ id, name }) {
    const erase = () => request("DELETE", "/api/classes/{code}/decks/{deck}", about(id)).then(draw);
    confirm(
      say("class_cards.decks.remove_title", { name }),
      h("p", null, say("class_cards.decks.remove_help")),
      {
        no: say("cards.cancel"),
        yes: say("class_cards.decks.remove"),
        action: () => attempt(erase),
      },
    );
  }

  /** @param {Parameters<typeof storeDeck>[0]} deck */
  async function add(deck) {
    const listing = await storeDeck(deck);
    draw(listing);
    fill(done, say("class_cards.decks.added", listing.added));
  }

  /** @param {File} file */
  async function addFile(file) {
    const report = await importFile(file);
    const contents = contentsOf(report);
    if (!contents || report.faults.length > 0) {
      fill(problem, say("decks.refused", { file: file.name }), " ", report.faults[0]?.message);
      return;
    }
    await add({ name: importedName(contents, file.name), material: contents.material });
  }

  find("#add-deck").onclick = () => {
    const deck = allDecks().find(({ id }) => id === menu.value);
    if (deck) attempt(() => add(deck));
  };
  find("#add-file").onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    const file = fileInput.files?.[0];
    if (file) await attempt(() => addFile(file));
    fileInput.value = "";
  };
  addEventListener("storage", fillMenu);
  attempt(() => request("GET", "/api/classes/{code}/decks", classAuth("teacher")).then(draw));
}
