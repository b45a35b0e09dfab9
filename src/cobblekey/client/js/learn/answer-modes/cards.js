/**
 * Answering by picking cards. After the verdict, pressing one tries it in the Asterisk's place.
 * Messages under `puzzle.<kind>`: `help`, `crossing`, `check`, `pick_first`, `result`, `fits`,
 * `misfits`, `picked` and `missed`.
 */

import { ASTERISK } from "../../boards/cards/deck.js";
import { h, icon } from "../../lib/dom.js";
import { formatList, say } from "../../lib/i18n.js";
import { announce } from "../../table/announcer.js";
import { createCodePanel } from "../code-panel.js";
import { button } from "../puzzle-parts.js";

/** @import { PuzzleVerdictJson } from "../../lib/schema.js" */

/** @param {PuzzleVerdictJson} verdict */
const rightCards = (verdict) => verdict.answers[0].split(" ");

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, runs, choices } = puzzle;
  /** @type {Set<string>} */
  const picked = new Set();
  let standIn = ASTERISK;

  const panel = await createCodePanel(puzzle, {
    controls,
    explanation,
    shownCards: (cards) => cards.map((card) => (card === ASTERISK ? standIn : card)),
    onVerdict(verdict) {
      const right = rightCards(verdict);
      const mistaken = choices.find((card) => picked.has(card) !== right.includes(card));
      standIn = mistaken ?? right[0];
    },
  });

  /** @type {(verdict: PuzzleVerdictJson) => string} */
  function explanation(verdict) {
    const cards = formatList(rightCards(verdict).map(panel.deck.name));
    return say(`puzzle.${kind}.result`, { cards });
  }

  /** @type {(verdict: PuzzleVerdictJson | null) => import("../../lib/dom.js").Child} */
  function controls(verdict) {
    const cards = choices.map((card) => (verdict ? markedCard(card, verdict) : pickableCard(card)));
    return [
      !verdict && h("p", null, say(`puzzle.${kind}.${runs.length > 1 ? "crossing" : "help"}`)),
      h(
        "div",
        { class: "picks" },
        h("div", { class: "candidates" }, cards),
        !verdict && button(`${kind}.check`, check),
      ),
    ];
  }

  function check() {
    if (picked.size > 0) panel.submit([...picked].join(" "));
    else panel.draw(new Error(say(`puzzle.${kind}.pick_first`)));
  }

  /** @param {string} card */
  function pickableCard(card) {
    function onclick() {
      if (picked.has(card)) picked.delete(card);
      else picked.add(card);
      panel.draw();
    }
    const aria = { "aria-pressed": picked.has(card), "aria-label": panel.deck.name(card) };
    return h("button", { type: "button", class: "pick", ...aria, onclick }, panel.deck.face(card));
  }

  /**
   * @param {string} card
   * @param {PuzzleVerdictJson} verdict
   */
  function markedCard(card, verdict) {
    function onclick() {
      standIn = card;
      announce(say("cards.inspector.stands_for", { card }));
      panel.draw();
    }
    const fits = rightCards(verdict).includes(card);
    const label = say(`puzzle.${kind}.${fits ? "fits" : "misfits"}`, { card });
    const wasPicked = picked.has(card);
    const note = (wasPicked || fits) && say(`puzzle.${kind}.${wasPicked ? "picked" : "missed"}`);
    return h(
      "button",
      {
        type: "button",
        class: ["pick", wasPicked && "pick--chosen"],
        "aria-current": card === standIn,
        "aria-label": note ? `${label}. ${note}` : label,
        onclick,
      },
      panel.deck.face(card),
      h("span", { class: `pick__mark pick__mark--${fits}` }, icon(fits ? "check" : "cross")),
      note && h("small", { class: "pick__note" }, note),
    );
  }

  panel.draw();
}
