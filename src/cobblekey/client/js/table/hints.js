/** Hints, in three steps: where to look, which cards, and the whole play with its reason. */

import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { point, showCoach } from "./coach.js";
import { button } from "./dialog.js";
import { momentOf } from "./session.js";

/** @import { Board } from "./board.js" */
/** @import { Sitting } from "./seat-context.js" */

const STEPS = 3;

/**
 * @param {Sitting} sitting
 * @param {Board} board
 */
export function createHints(sitting, board) {
  const bulb = find(".top__hint");
  let moment = "";
  let step = 0;

  function close() {
    step = 0;
    showCoach(null);
    point(null);
  }

  /** @param {{key: string, facts: Record<string, any>}} sentence */
  function worded({ key, facts }) {
    // The board names Action Cards as the player sees them, which may not be by their titles.
    const title = facts.action && board.name?.(facts.action);
    const held = board.name && facts.cards?.map(board.name);
    return say(key, { ...facts, title, held, cause: facts.cause && board.reword?.(facts.cause) });
  }

  function next() {
    const [asked, wanted] = [moment, Math.min(step + 1, STEPS)];
    return sitting.act(async (ask) => {
      const hint = await ask(sitting.table.seat, "hint", { step: wanted });
      if (asked !== moment) return;
      step = wanted;
      const more =
        step < STEPS && button(say(`coach.hint.ask.${step + 1}`), next, { kind: "main" });
      showCoach({
        title: say("coach.hint.title", { step, count: STEPS }),
        text: hint.sentences.map(worded).join(" "),
        buttons: [more, button(say("table.close"), close)],
      });
      if (hint.moves) board.propose?.(hint.moves);
      point(board, hint);
    });
  }

  bulb.onclick = next;
  return {
    close() {
      close();
      bulb.hidden = true;
    },

    follow() {
      const { table } = sitting;
      bulb.hidden = !table.hints || table.seat === null || table.is_over;
      bulb.ariaDisabled = String(!table.myTurn);
      if (moment !== momentOf(table)) close();
      moment = momentOf(table);
    },
  };
}
