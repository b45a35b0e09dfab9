/** Answering a play, when players referee: the question, the buttons and the countdown. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { keep } from "../../lib/patch.js";
import { clothButton } from "./buttons.js";

/** @import { CardContext, CardEvent } from "./types.js" */

/** @param {CardEvent} event */
export const settlesPlay = ({ verb }) => verb === "stands" || verb === "take_back";

/** @param {CardContext} context */
export function createChallenge(context) {
  const clock = h("span", { class: "answer__clock", role: "timer" });
  const timer = setInterval(tick, 250);

  function tick() {
    const { answer_within, holding, receivedAt } = context.table;
    const left = (answer_within ?? 0) - (performance.now() - receivedAt) / 1000;
    // While a seat holds the timer, `answer_within` includes the hold.
    const running = left > 0 && holding.length === 0;
    const words = running ? say("cards.answer.seconds", { count: Math.ceil(left) }) : "";
    if (clock.textContent !== words) clock.textContent = words;
  }

  return {
    close: () => clearInterval(timer),

    /** What to tell a seat while a play waits for answers. */
    hint() {
      const { myTurn, view } = context.table;
      if (!myTurn || !view.pending) return say("cards.answer.wait");
      return context.players.say(view.pending.seat, "cards.answer.ask");
    },

    /** @param {(move: string) => unknown} send */
    buttons(send) {
      const off = context.sending;
      tick();
      if (!context.table.myTurn)
        return h("p", { class: "answer__wait" }, icon("clock"), keep(clock));
      return [
        clothButton("challenge", say("cards.answer.challenge"), () => send("challenge"), {
          off,
          icon: "flag",
        }),
        clothButton("accept", [say("cards.answer.accept"), keep(clock)], () => send("accept"), {
          off,
          main: true,
        }),
      ];
    },
  };
}
