/** A puzzle's page. The server says how a puzzle is answered, and each way has its own module. */

import { loadWithRetry } from "../coach/retry.js";
import { say } from "../lib/i18n.js";
import { loadPuzzle } from "./puzzle.js";
import { showFailure } from "./puzzle-parts.js";

/** @import { Puzzle } from "./puzzle.js" */

/**
 * They load lazily, since only some need a game's board.
 * @type {Record<Puzzle["answer_mode"], () => Promise<{pose: (puzzle: Puzzle) => Promise<void>}>>}
 */
const ANSWER_MODES = {
  choice: () => import("./answer-modes/choice.js"),
  cards: () => import("./answer-modes/cards.js"),
  challenge: () => import("./answer-modes/challenge.js"),
  play: () => import("./answer-modes/play.js"),
  turns: () => import("./answer-modes/turns.js"),
};

async function start() {
  const puzzle = await loadPuzzle();
  document.title = say("site.titled", { page: puzzle.title });
  document.querySelector(".puzzle-head .eyebrow")?.replaceChildren(puzzle.title);
  document.body.dataset.answerMode = puzzle.answer_mode;
  const { pose } = await loadWithRetry(ANSWER_MODES[puzzle.answer_mode]());
  await pose(puzzle);
}

start().catch(showFailure);
