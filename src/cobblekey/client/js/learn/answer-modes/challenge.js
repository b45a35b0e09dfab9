/**
 * Answering by challenging one of several plays, each on its own board.
 * Messages under `puzzle.<kind>`: `question`, `help`, `play`, `caught` and `mistaken`.
 */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { showCoach } from "../../table/coach.js";
import { openPractice } from "../../table/practice.js";
import { guarded, showBoardVerdict } from "../puzzle-parts.js";

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, title, records, choices } = puzzle;
  const playName = (/** @type {number} */ index) =>
    say(`puzzle.${kind}.play`, { number: index + 1 });

  /** @param {number | null} shown */
  const tabs = (shown) =>
    choices.map((_, index) => {
      function onclick() {
        if (index !== shown) open(index);
      }
      const aria = { "aria-pressed": index === shown, "aria-label": playName(index) };
      return h("button", { type: "button", class: "button", ...aria, onclick }, index + 1);
    });

  const open = guarded(async (/** @type {number} */ index) => {
    const onMove = guarded(async (/** @type {string} */ move) => {
      if (move !== "challenge") return open((index + 1) % choices.length);
      practice.freeze();
      const { right } = await puzzle.answer(choices[index]);
      const text = say(`puzzle.${kind}.${right ? "caught" : "mistaken"}`, { number: index + 1 });
      showBoardVerdict(right, text, right ? puzzle.nextLink() : tabs(null));
    });
    const practice = await openPractice({
      record: records[index],
      seat: 1,
      title,
      help: "read",
      onMove,
    });
    const text = `${say(`puzzle.${kind}.question`)} ${say(`puzzle.${kind}.help`)}`;
    showCoach({ title: playName(index), text, buttons: tabs(index) });
  });

  await open(0);
}
