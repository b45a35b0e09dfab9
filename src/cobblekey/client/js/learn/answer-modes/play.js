/**
 * Answering by making one play on a board.
 * Messages under `puzzle.<kind>`: `question`, `found` and `short`.
 */

import { say } from "../../lib/i18n.js";
import { showCoach } from "../../table/coach.js";
import { openPractice } from "../../table/practice.js";
import { button, guarded, showBoardVerdict } from "../puzzle-parts.js";

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, title, level, records } = puzzle;
  const help = level === 1 ? "guided" : "read";
  const scene = /** @type {const} */ ({ record: records[0], seat: 0, title, help });

  const start = guarded(async () => {
    const onTurn = guarded(async (/** @type {string[]} */ [move]) => {
      practice.freeze();
      const { right, points: count } = await puzzle.answer(move);
      if (right) {
        showBoardVerdict(true, say(`puzzle.${kind}.found`, { count }), puzzle.nextLink());
      } else {
        const text = say(`puzzle.${kind}.short`, { scored: practice.table.scores[0], count });
        showBoardVerdict(false, text, [button("again", start), button("show", showAnswer)]);
      }
    });
    const practice = await openPractice({ ...scene, onTurn });
    const text = say(`puzzle.${kind}.question`);
    showCoach({ title: puzzle.stepLabel, text, buttons: button("show", showAnswer) });
  });

  const showAnswer = guarded(async () => {
    const { answers, points: count } = await puzzle.answer(null);
    const practice = await openPractice({ ...scene, frozen: true });
    await practice.play(answers[0]);
    const text = say(`puzzle.${kind}.found`, { count });
    showCoach({ title: say("puzzle.answer"), text, buttons: puzzle.nextLink() });
  });

  await start();
}
