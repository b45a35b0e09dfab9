/** The puzzles that are played on a real board: the best play, the wrong play and the key. */

import { ApiError } from "../lib/api.js";
import { find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { showCoach } from "../table/coach.js";
import { openPractice } from "../table/practice.js";
import { button, headline, loadPuzzle } from "./puzzle.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { Practice } from "../table/practice.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * If the server cannot be reached, the puzzle can be started again.
 * @template {unknown[]} Given
 * @param {(...given: Given) => Promise<unknown>} work
 */
function guarded(work) {
  return (/** @type {Given} */ ...given) =>
    work(...given).catch((error) => {
      if (!(error instanceof ApiError)) throw error;
      const buttons = button("again", () => location.reload());
      showCoach({ text: error.message, tone: "bad", buttons });
    });
}

/**
 * @param {boolean} right
 * @param {string} text
 * @param {Child} buttons
 */
function tell(right, text, buttons) {
  showCoach({ title: headline(right), text, tone: right ? "good" : "bad", buttons });
  find(".coach .button").focus();
}

/** @param {Puzzle} puzzle */
async function bestPlay(puzzle) {
  const { title, level, records } = puzzle;
  const help = level === 1 ? "guided" : "read";
  const scene = /** @type {const} */ ({ record: records[0], seat: 0, title, help });

  const start = guarded(async () => {
    const onMove = guarded(async (/** @type {string} */ move) => {
      practice.freeze();
      const { right, points: count } = await puzzle.answer(move);
      if (right) return tell(true, say("puzzle.best-play.found", { count }), puzzle.onward());
      const text = say("puzzle.best-play.short", { scored: practice.table.scores[0], count });
      tell(false, text, [button("again", start), button("show", show)]);
    });
    const practice = await openPractice({ ...scene, onMove });
    const text = say("puzzle.best-play.question");
    showCoach({ title: puzzle.place, text, buttons: button("show", show) });
  });

  const show = guarded(async () => {
    const { answers, points: count } = await puzzle.answer(null);
    const practice = await openPractice({ ...scene, frozen: true });
    await practice.play(answers[0]);
    const text = say("puzzle.best-play.found", { count });
    showCoach({ title: say("puzzle.answer"), text, buttons: puzzle.onward() });
  });

  await start();
}

/** @param {Puzzle} puzzle */
async function wrongPlay(puzzle) {
  const { title, records, choices } = puzzle;

  /** @param {number | null} shown */
  const tabs = (shown) =>
    choices.map((_, at) => {
      const label = say("puzzle.wrong-play.play", { number: at + 1 });
      const onclick = () => at !== shown && open(at);
      const marks = { "aria-pressed": at === shown, "aria-label": label, onclick };
      return h("button", { type: "button", class: "button", ...marks }, at + 1);
    });

  const open = guarded(async (/** @type {number} */ at) => {
    const onMove = guarded(async (/** @type {string} */ move) => {
      if (move !== "challenge") return open((at + 1) % choices.length);
      practice.freeze();
      const { right } = await puzzle.answer(choices[at]);
      const text = say(`puzzle.wrong-play.${right ? "caught" : "mistaken"}`, { number: at + 1 });
      tell(right, text, right ? puzzle.onward() : tabs(null));
    });
    const practice = await openPractice({
      record: records[at],
      seat: 1,
      title,
      help: "read",
      onMove,
    });
    const text = `${say("puzzle.wrong-play.question")} ${say("puzzle.wrong-play.help")}`;
    const name = say("puzzle.wrong-play.play", { number: at + 1 });
    showCoach({ title: name, text, buttons: tabs(at) });
  });

  await open(0);
}

/**
 * Between two turns the other seat only flips its own tiles, which changes no answer.
 * @param {Practice} practice
 */
async function waitForTurn(practice) {
  /** @type {string[]} */
  const tiles = [...practice.table.view.board.join("")];
  for (const [at, tile] of tiles.entries()) {
    if (tile.toLowerCase() !== "f" || practice.table.to_move === 0) continue;
    const cell = "abcd"[at % 4] + (4 - Math.floor(at / 4));
    // One of the four may be barred, as undoing the turn before.
    await practice.play(`flip ${cell}`).catch((error) => {
      if (error.code !== "codinca_no_reverse") throw error;
    });
  }
}

/** @param {Puzzle} puzzle */
async function key(puzzle) {
  const { title, level, records, turns } = puzzle;
  const scene = { record: records[0], seat: 0, title };

  const start = guarded(async () => {
    /** @type {string[]} */
    const moves = [];
    let left = turns ?? 1;
    let theirs = 0;
    const onMove = guarded(async (/** @type {string} */ move) => {
      moves.push(move);
      const { is_over, to_move, scores } = practice.table;
      // A key that stands for the other seat is its whole turn, so play comes straight back.
      if (!is_over && to_move === 0 && scores[1] === theirs) return;
      if (!is_over && --left > 0) {
        await waitForTurn(practice);
        theirs = practice.table.scores[1];
        return showCoach({ text: say("puzzle.key.last_turn"), buttons: ways() });
      }
      practice.freeze();
      const { right } = await puzzle.answer(moves.join("; "));
      tell(
        right,
        say(`puzzle.key.${right ? "found" : "missed"}`),
        right ? puzzle.onward() : ways(),
      );
    });
    const practice = await openPractice({ ...scene, onMove });
    const text = [say("puzzle.key.question", { count: turns })];
    if (level === 2) text.push(say("puzzle.key.spirit"));
    showCoach({ text: text.join(" "), buttons: button("show", show) });
  });

  const ways = () => [button("again", start), button("show", show)];

  const show = guarded(async () => {
    const moves = (await puzzle.answer(null)).answers[0].split("; ");
    const practice = await openPractice({ ...scene, frozen: true });
    const count = moves.length;
    let made = 0;
    let busy = false;
    const step = guarded(async () => {
      if (busy) return;
      busy = true;
      await waitForTurn(practice);
      await practice.play(moves[made++]);
      busy = false;
      describe();
    });
    function describe() {
      const text = say(made ? "puzzle.key.move" : "puzzle.key.start", { number: made, count });
      const buttons = made < count ? button("key.step", step) : puzzle.onward();
      showCoach({ title: say("puzzle.answer"), text, buttons });
    }
    describe();
  });

  await start();
}

/** @type {Record<string, (puzzle: Puzzle) => Promise<void>>} */
const KINDS = { "best-play": bestPlay, "wrong-play": wrongPlay, key };

guarded(async () => {
  const puzzle = await loadPuzzle();
  document.body.dataset.puzzle = puzzle.kind;
  await KINDS[puzzle.kind](puzzle);
})();
