/**
 * Answering by pressing one of the choices.
 * Messages under `puzzle.<kind>`: `help`, and for each choice `<choice>` and `was_<choice>`.
 */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { createCodePanel } from "../code-panel.js";
import { button } from "../puzzle-parts.js";

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, choices } = puzzle;
  const panel = await createCodePanel(puzzle, {
    controls: (verdict) => [
      !verdict && h("p", null, say(`puzzle.${kind}.help`)),
      !verdict && h("div", { class: "row" }, choices.map(choiceButton)),
    ],
    explanation: ({ answers }) =>
      `${say(`puzzle.${kind}.was_${answers[0]}`)} ${say("puzzle.watch")}`,
  });

  /** @type {(choice: string) => HTMLElement} */
  function choiceButton(choice) {
    return button(`${kind}.${choice}`, () => panel.submit(choice));
  }

  panel.draw();
}
