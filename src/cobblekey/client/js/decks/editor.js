/** Editing one deck: each change is saved at once, and checked by the server a moment later. */

import { ApiError, request } from "../lib/api.js";
import { saveDeck } from "../lib/decks.js";
import { fill, find, h, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { createCardsEditor } from "./cards-editor.js";
import { createCodincaEditor } from "./codinca-editor.js";
import { exportFile } from "./files.js";
import { deckLinks, diagnosticList } from "./widgets.js";

/** @import { SavedDeck } from "../lib/decks.js" */
/** @import { DeckCheckReport, DeckDiagnosticJson, DeckDraft, DeckExport, GameJson } from "../lib/schema.js" */

/**
 * @typedef {object} KindEditor The part of the editor that knows one kind of deck.
 * @property {(report: DeckCheckReport) => void} show
 * @property {() => number | null} [chosen] The Action Card that is being written.
 * @property {(card: number) => void} [choose]
 */

const DEBOUNCE_MS = 250;
const RETRY_MS = 3000;

/**
 * @param {SavedDeck} deck
 * @param {GameJson[]} games
 */
export function showEditor(deck, games) {
  const page = find("#editor");
  const problem = find("#problem");
  // The form changes the draft. The server's normalised copy is saved in its place when it comes.
  const draft = structuredClone(deck);
  let revision = 0;
  let timer = 0;
  let checking = false;
  const container = find("#kind-editor");
  const editor =
    draft.kind === "cards"
      ? createCardsEditor(container, draft.material, changed)
      : createCodincaEditor(container, draft.material, changed);

  /** @param {SavedDeck["material"]} material */
  function save(material) {
    deck.material = material;
    problem.textContent = saveDeck(deck) ? "" : say("decks.not_kept");
  }

  function changed() {
    revision += 1;
    save(draft.material);
    scheduleCheck(DEBOUNCE_MS);
  }

  /** @param {number} delay */
  function scheduleCheck(delay) {
    set(page, { "data-checked": false });
    clearTimeout(timer);
    timer = window.setTimeout(check, delay);
  }

  async function check() {
    if (checking) return scheduleCheck(DEBOUNCE_MS);
    const sentRevision = revision;
    checking = true;
    try {
      /** @type {DeckDraft} */
      const body = { material: draft.material, card: editor.chosen?.() ?? null };
      const report = await request("POST", "/api/decks/check", { body });
      if (sentRevision === revision) show(report);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = error.message;
      if (error.transient) scheduleCheck(RETRY_MS);
    } finally {
      checking = false;
    }
  }

  /** @param {DeckCheckReport} report */
  function show(report) {
    save(report.material ?? draft.material);
    editor.show(report);
    const count = report.faults.length;
    find("#verdict").textContent = say(count ? "decks.faults" : "decks.sound", { count });
    fill(find("#diagnostics"), diagnosticList(report, linkToCard));
    set(page, { "data-checked": true });
  }

  /** @param {DeckDiagnosticJson} finding */
  function linkToCard({ card, message }) {
    if (card === null) return message;
    const onclick = () => editor.choose?.(card);
    return h("button", { type: "button", class: "diagnostic__link", onclick }, message);
  }

  const name = /** @type {HTMLInputElement} */ (find("#name"));
  name.dir = "auto";
  name.value = deck.name;
  name.oninput = () => {
    deck.name = name.value.trim() || say("decks.untitled");
    if (draft.kind === "cards") draft.material.name = deck.name;
    changed();
  };
  for (const button of find("#exports").querySelectorAll("button")) {
    const format = /** @type {DeckExport["format"]} */ (button.value);
    button.onclick = () => withErrorsIn(problem, () => exportFile(deck, format));
  }
  // Another tab may be changing this deck, and the older copy must not overwrite the newer.
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key !== "cobblekey.decks") return;
    if (deckText(oldValue, deck.id) !== deckText(newValue, deck.id)) location.reload();
  });
  fill(find("#uses"), deckLinks(deck, games));
  set(page, { hidden: false });
  scheduleCheck(0);
}

/**
 * One deck's JSON, out of the stored list of them all.
 * @param {string | null} stored
 * @param {string} id
 */
function deckText(stored, id) {
  /** @type {SavedDeck[]} */
  const decks = JSON.parse(stored ?? "[]");
  return JSON.stringify(decks.find((deck) => deck.id === id));
}
