/** The keys with which a run is tapped in: a tab for each colour, and that colour's cards. */

import { ASTERISK } from "../boards/cards/deck.js";
import { h, icon, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { Deck } from "../boards/cards/deck.js" */

const COLOURS = ["blue", "green", "red", "yellow"];
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7];

/**
 * @param {number} longest The most cards that a run may have.
 * @param {(run: string[]) => void} onRun
 * @param {() => void} redraw
 * @returns {(deck: Deck, action: string, run: string[]) => HTMLElement[]} Draws the keys.
 */
export function createRunKeys(longest, onRun, redraw) {
  let colour = COLOURS[0];

  /** @param {string} name */
  function colourTab(name) {
    function onclick() {
      colour = name;
      redraw();
    }
    const aria = { "aria-pressed": name === colour, "aria-label": say(`learn.colour.${name}`) };
    const shape = symbol(`shape-${name}`, { class: "pick__shape" });
    return h("button", { type: "button", class: "pick", ...aria, onclick }, shape);
  }

  return (deck, action, run) => {
    const full = run.length >= longest;

    /** @param {string} card */
    function cardButton(card) {
      function onclick() {
        if (!full) onRun(deck.takesOne(action) ? [card] : [...run, card]);
      }
      const aria = { "aria-label": say("learn.playground.add", { card }), "aria-disabled": full };
      return h("button", { type: "button", class: "pick", ...aria, onclick }, deck.face(card));
    }

    function removeLast() {
      if (run.length > 0) onRun(run.slice(0, -1));
    }

    const undo = h(
      "button",
      { type: "button", class: "button", "aria-disabled": run.length === 0, onclick: removeLast },
      icon("undo"),
      h("span", { class: "run-keys__undo" }, say("learn.playground.undo")),
    );
    const cards = [...VALUES.map((value) => colour[0] + value), ASTERISK];
    return [
      h("div", { class: "row" }, COLOURS.map(colourTab), undo),
      h("div", { class: "row" }, cards.map(cardButton)),
    ];
  };
}
