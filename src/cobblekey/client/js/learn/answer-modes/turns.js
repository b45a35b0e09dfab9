/**
 * Answering by playing whole turns on a board.
 * Messages under `puzzle.<kind>`: `question`, `spirit`, `last_turn`, `found`, `missed`, `start`,
 * `move` and `step`.
 */

import { say } from "../../lib/i18n.js";
import { showCoach } from "../../table/coach.js";
import { openPractice } from "../../table/practice.js";
import { button, guarded, showBoardVerdict } from "../puzzle-parts.js";

const RIVAL_TILE = "f";
const SPIRIT_LEVEL = 2;

/**
 * Play the rival's turn on a board of tiles. It only flips its own, which changes no answer.
 * @param {import("../../table/practice.js").Practice} practice
 */
async function playRivalTurn(practice) {
  const { view } = practice.table;
  if (!("board" in view)) return;
  for (const [index, tile] of [...view.board.join("")].entries()) {
    if (tile.toLowerCase() !== RIVAL_TILE || practice.table.to_move === 0) continue;
    const cell = "abcd"[index % 4] + (4 - Math.floor(index / 4));
    // One of the four flips may be barred, because it undoes the turn before.
    await practice.play(`flip ${cell}`).catch((error) => {
      if (error.code !== "codinca_no_reverse") throw error;
    });
  }
}

/** @param {import("../puzzle.js").Puzzle} puzzle */
export async function pose(puzzle) {
  const { kind, title, level, records, turns } = puzzle;
  const scene = { record: records[0], seat: 0, title };
  const retryButtons = () => [button("again", start), button("show", showAnswer)];

  const start = guarded(async () => {
    /** @type {string[]} */
    const moves = [];
    let turnsLeft = turns ?? 1;
    const onTurn = guarded(async (/** @type {string[]} */ turn) => {
      moves.push(...turn);
      turnsLeft -= 1;
      if (!practice.table.is_over && turnsLeft > 0) {
        await playRivalTurn(practice);
        return showCoach({ text: say(`puzzle.${kind}.last_turn`), buttons: retryButtons() });
      }
      practice.freeze();
      const { right } = await puzzle.answer(moves.join("; "));
      const text = say(`puzzle.${kind}.${right ? "found" : "missed"}`);
      showBoardVerdict(right, text, right ? puzzle.nextLink() : retryButtons());
    });
    const practice = await openPractice({ ...scene, onTurn });
    const text = [say(`puzzle.${kind}.question`, { count: turns })];
    if (level === SPIRIT_LEVEL) text.push(say(`puzzle.${kind}.spirit`));
    showCoach({ text: text.join(" "), buttons: button("show", showAnswer) });
  });

  const showAnswer = guarded(async () => {
    const { answers } = await puzzle.answer(null);
    const moves = answers[0].split("; ");
    const practice = await openPractice({ ...scene, frozen: true });
    const count = moves.length;
    let played = 0;
    let busy = false;
    const step = guarded(async () => {
      if (busy) return;
      busy = true;
      await playRivalTurn(practice);
      await practice.play(moves[played]);
      played += 1;
      busy = false;
      describe();
    });
    function describe() {
      const text = say(`puzzle.${kind}.${played ? "move" : "start"}`, { number: played, count });
      const buttons = played < count ? button(`${kind}.step`, step) : puzzle.nextLink();
      showCoach({ title: say("puzzle.answer"), text, buttons });
    }
    describe();
  });

  await start();
}
