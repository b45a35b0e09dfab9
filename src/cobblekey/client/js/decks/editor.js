/** Editing one deck: each change is kept at once, and checked by the server a moment later. */

import { ApiError, request } from "../lib/api.js";
import { keepDeck } from "../lib/decks.js";
import { fill, find, h, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { attempt } from "../site/create-table.js";
import { editCards } from "./cards.js";
import { editCodinca } from "./codinca.js";
import { exportFile } from "./files.js";
import { findingList, useLinks } from "./parts.js";

/** @import { Finding, Report } from "./parts.js" */

/**
 * @typedef {object} Workbench The part of the editor that knows one kind of deck.
 * @property {(report: Report) => void} show
 * @property {() => number | null} [chosen] The Action Card that is being written.
 * @property {(card: number) => void} [choose]
 */

const PAUSE_MS = 250;
const RETRY_MS = 3000;

/** @param {import("../lib/decks.js").KeptDeck} deck */
export function showEditor(deck) {
  const [page, problem] = [find("#editor"), find("#problem")];
  // The form changes the draft. What is kept is the server's tidy copy of it, once that comes.
  const draft = structuredClone(deck.material);
  let [changes, timer, asking] = [0, 0, false];
  const bench = (deck.kind === "cards" ? editCards : editCodinca)(find("#work"), draft, changed);

  /** @param {any} material */
  function keep(material) {
    deck.material = material;
    problem.textContent = keepDeck(deck) ? "" : say("decks.not_kept");
  }

  function changed() {
    changes += 1;
    keep(draft);
    checkIn(PAUSE_MS);
  }

  /** @param {number} delay */
  function checkIn(delay) {
    set(page, { "data-checked": false });
    clearTimeout(timer);
    timer = window.setTimeout(check, delay);
  }

  async function check() {
    if (asking) return checkIn(PAUSE_MS);
    const asked = changes;
    asking = true;
    try {
      const body = { material: draft, card: bench.chosen?.() ?? null };
      const report = await request("POST", "/api/decks/check", { body });
      if (asked === changes) show(report);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      problem.textContent = error.message;
      if (error.transient) checkIn(RETRY_MS);
    } finally {
      asking = false;
    }
  }

  /** @param {Report} report */
  function show(report) {
    keep(report.material ?? draft);
    bench.show(report);
    const count = report.faults.length;
    find("#verdict").textContent = say(count ? "decks.faults" : "decks.sound", { count });
    fill(find("#findings"), findingList(report, linked));
    set(page, { "data-checked": true });
  }

  /** @param {Finding} finding */
  function linked({ card, message }) {
    if (card === null) return message;
    const onclick = () => bench.choose?.(card);
    return h("button", { type: "button", class: "finding__link", onclick }, message);
  }

  const name = /** @type {HTMLInputElement} */ (find("#name"));
  name.value = deck.name;
  name.oninput = () => {
    deck.name = name.value.trim() || say("decks.untitled");
    if (deck.kind === "cards") draft.name = deck.name;
    changed();
  };
  for (const button of find("#exports").querySelectorAll("button")) {
    button.onclick = () => attempt(problem, () => exportFile(deck, button.value));
  }
  // Another tab may be changing this deck, and the older copy must not overwrite the newer.
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    if (key !== "cobblekey.decks") return;
    const [before, after] = [oldValue, newValue].map((stored) =>
      JSON.stringify(JSON.parse(stored ?? "[]").find((/** @type {any} */ d) => d.id === deck.id)),
    );
    if (before !== after) location.reload();
  });
  fill(find("#uses"), useLinks(deck));
  set(page, { hidden: false });
  checkIn(0);
}
