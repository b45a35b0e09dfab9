/** Challenges, when players referee: the buttons and the countdown, then the ruling's trace. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { pause } from "../../lib/motion.js";
import { keep, patch } from "../../lib/patch.js";
import { clothButton } from "./buttons.js";
import { createInspector } from "./inspector.js";
import { describeRefusal, refusalFacts } from "./refusals.js";

/** @import { Deck } from "./deck.js" */
/** @import { CardContext, CardEvent } from "./types.js" */

const VERDICT_MS = 1500;

/**
 * @param {CardContext} context
 * @param {Deck} deck
 */
export function createChallenge(context, deck) {
  const { players } = context;
  const inspector = createInspector(context, deck, { title: say("cards.answer.verdict") });
  const panel = h("div", { class: "panel ruling", hidden: true });
  const clock = h("span", { class: "answer__clock", role: "timer" });
  const timer = setInterval(tick, 250);

  function tick() {
    const { answer_within, receivedAt } = context.table;
    const left = (answer_within ?? 0) - (performance.now() - receivedAt) / 1000;
    const words = left > 0 ? say("cards.answer.seconds", { count: Math.ceil(left) }) : "";
    if (clock.textContent !== words) clock.textContent = words;
  }

  function dismiss() {
    panel.hidden = true;
  }

  /** @param {Extract<CardEvent, {verb: "challenge"}>} event */
  function showRuling({ player, right, runs, refusal }) {
    const subjects = runs.map(({ action, cards }) => ({ action, cards, judged: true }));
    const blamed = runs.findIndex(({ solved }) => !solved);
    // Runs that each pass alone have no trace that shows the fault, so it is put in words.
    const explanation =
      refusal && !refusalFacts(refusal).run ? describeRefusal(refusal, deck) : null;
    panel.hidden = false;
    patch(
      panel,
      h(
        "div",
        { class: ["ruling__head", right ? "ruling__head--good" : "ruling__head--bad"] },
        icon(right ? "check" : "cross"),
        h("b", null, players.say(player, right ? "cards.answer.right" : "cards.answer.wrong")),
        h("button", { type: "button", class: "button", onclick: dismiss }, say("table.ok")),
      ),
      explanation && h("p", { class: "ruling__why" }, explanation),
      keep(inspector.element),
    );
    inspector.show(subjects, Math.max(blamed, 0));
    inspector.expand(true);
  }

  return {
    panel,
    dismiss,
    close: () => clearInterval(timer),

    /** @param {CardEvent[]} newEvents */
    sync(newEvents) {
      const challenge = newEvents.findLast((event) => event.verb === "challenge");
      if (challenge) showRuling(challenge);
      else if (newEvents.some((event) => "runs" in event) && context.table.view.pending) dismiss();
    },

    /** @param {AbortSignal} signal */
    async playThrough(signal) {
      await inspector.playThrough(signal);
      await pause(VERDICT_MS, signal);
    },

    /** What to tell a seat while a play waits for answers. */
    hint() {
      const { myTurn, view } = context.table;
      if (!myTurn || !view.pending) return say("cards.answer.wait");
      return say("cards.answer.ask", { name: players.name(view.pending.seat) });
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
