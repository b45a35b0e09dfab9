/**
 * Answering by making one play on a board.
 * Messages under `puzzle.<kind>`: `question`, `found`, `short`, `refused` and `late`.
 */

import { refusalFacts } from "../../boards/cards/refusals.js";
import { say } from "../../lib/i18n.js";
import { showCoach } from "../../table/coach.js";
import { openPractice } from "../../table/practice.js";
import { button, guarded, showBoardVerdict } from "../puzzle-parts.js";

/** @import { ApiError } from "../../lib/api.js" */

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, title, records } = puzzle;
  // At this help level a card has no title or picture, and wrong places are lit too.
  const scene = /** @type {const} */ ({ record: records[0], seat: 0, title, help: "read" });
  let missed = false;
  let isAnswerShown = false;
  /** @type {Promise<unknown>} Answers are sent in order, since only the first one counts. */
  let lastMiss = Promise.resolve();

  const onRefusedMove = guarded(
    async (/** @type {string} */ move, /** @type {ApiError} */ error) => {
      // Only a refusal that names a line of code is a fault of reading.
      if (refusalFacts(error).line === undefined) return;
      missed = true;
      const text = say(`puzzle.${kind}.refused`);
      showCoach({ text, tone: "bad", buttons: button("show", showAnswer) });
      const sent = lastMiss.then(() => puzzle.answer(move));
      lastMiss = sent.catch(() => null);
      await sent;
      const why = !isAnswerShown && puzzle.whyButton();
      if (why) showCoach({ text, tone: "bad", buttons: [why, button("show", showAnswer)] });
    },
  );

  const start = guarded(async () => {
    const onTurn = guarded(async (/** @type {string[]} */ [move]) => {
      practice.freeze();
      await lastMiss;
      const { right, points: count } = await puzzle.answer(move);
      if (right) {
        const text = [say(`puzzle.${kind}.found`, { count })];
        if (missed) text.push(say(`puzzle.${kind}.late`));
        showBoardVerdict(true, text.join(" "), puzzle.nextLink());
      } else {
        missed = true;
        const text = say(`puzzle.${kind}.short`, { scored: practice.table.scores[0], count });
        showBoardVerdict(false, text, [button("again", start), button("show", showAnswer)]);
      }
    });
    const practice = await openPractice({ ...scene, onTurn, onRefusedMove });
    const text = say(`puzzle.${kind}.question`);
    showCoach({ text, buttons: button("show", showAnswer) });
  });

  const showAnswer = guarded(async () => {
    isAnswerShown = true;
    const { answers, points: count } = await puzzle.answer(null);
    const practice = await openPractice({ ...scene, frozen: true });
    await practice.play(answers[0]);
    const text = say(`puzzle.${kind}.found`, { count });
    showCoach({ title: say("puzzle.answer"), text, buttons: puzzle.nextLink() });
  });

  await start();
}
