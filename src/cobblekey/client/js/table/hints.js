/** Hints, in three steps: where to look, which cards, and the whole play with its reason. */

import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { highlight, showCoach } from "./coach.js";
import { button } from "./dialog.js";
import { asRefusal, asString, asStrings } from "./facts.js";
import { positionKey } from "./session.js";

/** @import { Board } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { Hint, Table } from "./types.js" */

/**
 * @typedef {object} HintSource
 * @property {() => Table} table
 * @property {(step: number, draft?: string[]) => Promise<Clue>} fetchClue
 * @property {(work: () => Promise<void>) => unknown} attempt Runs a request, and shows any refusal.
 * @property {(take: () => unknown) => unknown} [confirmFirst] Asks before a hint's first step.
 * @property {() => unknown} [restoreCoach] Fills the coach's strip when no hint is on show.
 */

/** @typedef {Pick<Hint, "sentences" | "places" | "cards" | "moves">} Clue */

/**
 * Hints at a live table.
 * @param {SeatContext} seatContext
 * @param {Board} board
 */
export function createHints(seatContext, board) {
  return createHintSteps(board, {
    table: () => seatContext.table,
    fetchClue: (step, draft) => seatContext.apiFor(seatContext.table.seat).hint(step, draft),
    attempt: (work) => seatContext.attempt(work),
  });
}

/**
 * @param {Board} board
 * @param {HintSource} source
 */
export function createHintSteps(board, source) {
  const hintButton = find(".top__hint");
  let position = "";
  let step = 0;

  function close() {
    step = 0;
    highlight(null);
    if (source.restoreCoach) source.restoreCoach();
    else showCoach(null);
  }

  function next() {
    const asked = position;
    const steps = source.table().hint_steps;
    const wanted = Math.min(step + 1, steps);
    return source.attempt(async () => {
      const draft = board.draft?.();
      const hint = await source.fetchClue(wanted, draft);
      if (asked !== position || String(draft) !== String(board.draft?.())) return;
      step = wanted;
      const more =
        step < steps && button(say(`coach.hint.ask.${step + 1}`), next, { kind: "main" });
      showCoach({
        title: say("coach.hint.title", { step, count: steps }),
        text: hint.sentences.map((sentence) => sentenceText(board, sentence)).join(" "),
        buttons: [more, button(say("table.close"), close)],
      });
      if (hint.moves) board.propose?.(hint.moves);
      highlight(board, hint);
    });
  }

  hintButton.onclick = () =>
    step === 0 && source.confirmFirst ? source.confirmFirst(next) : next();
  return {
    get isOpen() {
      return step > 0;
    },

    close() {
      close();
      // A hint that is still on its way must not show once the hand is covered.
      position = "";
      hintButton.hidden = true;
    },

    sync() {
      const table = source.table();
      hintButton.hidden = !table.hints || table.seat === null || table.is_over;
      hintButton.ariaDisabled = String(!table.myTurn);
      if (position !== positionKey(table)) close();
      position = positionKey(table);
    },
  };
}

/**
 * @param {Board} board
 * @param {Hint["sentences"][number]} sentence
 */
export function sentenceText(board, { key, facts }) {
  // The board names Action Cards as the player sees them, which may not be by their titles.
  const action = asString(facts.action);
  const refusal = asRefusal(facts.cause);
  const title = action ? board.name?.(action) : undefined;
  const held = board.name ? asStrings(facts.cards)?.map(board.name) : undefined;
  const cause = refusal ? board.reword?.(refusal) : undefined;
  return say(key, { ...facts, title, held, cause });
}
