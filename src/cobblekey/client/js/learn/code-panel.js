/** The layout of a puzzle that needs no board: each run's code, and a panel to answer in. */

import { fill, find, h, icon } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { patch } from "../lib/patch.js";
import { createCardReader, practiceQueries } from "./card-reader.js";
import { headline } from "./puzzle-parts.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { PuzzleVerdictJson } from "../lib/schema.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * @typedef {object} AnswerWidget
 * @property {(verdict: PuzzleVerdictJson | null) => Child} controls
 * @property {(verdict: PuzzleVerdictJson) => string} explanation
 * @property {(verdict: PuzzleVerdictJson) => void} [onVerdict] Called before it is drawn.
 * @property {(cards: string[]) => string[]} [shownCards] The cards to show for a run's own.
 */

/**
 * @param {Puzzle} puzzle
 * @param {AnswerWidget} widget
 */
export async function createCodePanel(puzzle, widget) {
  // At this help level a card has no title, which would give the answer away.
  const { deck, inspector } = await createCardReader(practiceQueries(puzzle.records[0]), "read");
  const inspectors = puzzle.runs.map(({ action }) => inspector(deck.name(action)));
  const panel = h("section", { class: "workspace__choices tray panel" });
  const code = inspectors.map(({ element }) => element);
  fill(find(".workspace"), h("div", { class: "workspace__code" }, code), panel);
  /** @type {PuzzleVerdictJson | null} */
  let verdict = null;

  /** @param {PuzzleVerdictJson} verdict */
  function result(verdict) {
    const { right } = verdict;
    return [
      h(
        "p",
        { class: ["result verdict", right ? "verdict--good" : "verdict--bad"], tabindex: -1 },
        icon(right ? "check" : "cross"),
        h("span", null, h("b", null, headline(right)), " ", widget.explanation(verdict)),
      ),
      h(
        "p",
        { class: "row result-links" },
        puzzle.nextLink(),
        puzzle.whyButton(),
        puzzle.aboutLink(),
      ),
    ];
  }

  /** @param {Error} [error] Shown until the next draw. */
  function draw(error) {
    puzzle.runs.forEach(({ action, cards }, index) => {
      const shown = widget.shownCards?.(cards) ?? cards;
      inspectors[index].show([{ action, cards: shown, judged: verdict !== null }]);
    });
    patch(
      panel,
      widget.controls(verdict),
      verdict && result(verdict),
      error && errorMessage(error),
    );
  }

  /** @param {string} answer */
  async function submit(answer) {
    try {
      verdict = await puzzle.answer(answer);
    } catch (error) {
      return draw(/** @type {Error} */ (error));
    }
    widget.onVerdict?.(verdict);
    draw();
    // The trace makes the code taller, and would push the result out of sight.
    await Promise.all(inspectors.map((one) => one.traced()));
    find(".result").focus();
  }

  return { deck, draw, submit };
}
