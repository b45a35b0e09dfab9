/** Turns with no play: the warning before the one that would end the game, and confirmations. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { confirm } from "../../table/dialog.js";

/** @import { DraftGuide } from "./draft-guide.js" */
/** @import { CardContext } from "./types.js" */

/**
 * @param {CardContext} context
 * @param {DraftGuide} draftGuide
 * @param {object} game
 * @param {() => number | null} game.limit How many such turns in a row end the game.
 * @param {() => boolean} game.isStuck Whether the board has told the player that there is no play.
 */
export function createIdleTurns(context, draftGuide, { limit, isStuck }) {
  const words = say(`${context.table.game}.last_turn`);
  let warned = false;

  function isLast() {
    const { is_over, phase, idle } = context.table.view;
    return !is_over && phase === "play" && idle + 1 === limit();
  }

  /**
   * A stray tap must not cost a play, so ask first unless there is none to make.
   * @param {"pass" | "exchange"} verb
   * @param {() => unknown} send
   */
  async function confirmIdle(verb, send) {
    await draftGuide.loading;
    if (isStuck()) return send();
    const why = say(`cards.passing.${isLast() ? "ends_game" : "why"}`);
    const choice = { no: say("cards.passing.no"), yes: say(`cards.${verb}`), action: send };
    confirm(say(`cards.passing.${verb}`), h("p", null, why), choice);
  }

  return {
    /** @param {() => unknown} send */
    pass: (send) => confirmIdle("pass", send),

    /** @param {() => unknown} send */
    exchange: (send) => (isLast() ? confirmIdle("exchange", send) : send()),

    warning: () => isLast() && h("p", { class: "last-turn" }, icon("flag"), words),

    sync() {
      if (isLast() && !warned) context.announce(words);
      warned = isLast();
    },
  };
}
