/** A challenge's explanation. It lies over the board until it is dismissed. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { keep, patch } from "../../lib/patch.js";
import { createInspector } from "./inspector.js";
import { describeRefusal, refusalFacts } from "./refusals.js";

/** @import { Deck } from "./deck.js" */
/** @import { CardContext, CardEvent } from "./types.js" */

/** @typedef {Extract<CardEvent, {verb: "challenge"}>} Challenge */
/** @typedef {ReturnType<typeof createRuling>} Ruling */

/**
 * @param {CardContext} context
 * @param {Deck} deck
 */
export function createRuling(context, deck) {
  const { root, players } = context;
  const inspector = createInspector(context, deck);
  const panel = h("div", { class: "panel ruling", role: "dialog", tabindex: -1 });
  panel.ariaLabel = say("cards.answer.verdict");
  // Not a modal dialog, since the header and the coach must stay usable.
  const layer = h("div", { class: "ruling-layer" }, panel);
  /** @type {Challenge | undefined} The newest to come while another is on show. */
  let waiting;
  let playback = new AbortController();
  let wasReplay = false;

  /** @param {Challenge} challenge */
  function open({ player, right, runs, refusal }) {
    const subjects = runs.map(({ action, cards }) => ({ action, cards, judged: true }));
    const blamed = runs.findIndex(({ solved }) => !solved);
    // Runs that each pass alone have no trace that shows the fault, so it is put in words.
    const explanation =
      refusal && !refusalFacts(refusal).run ? describeRefusal(refusal, deck) : null;
    const button = { type: "button", class: "button button--main", "data-do": "dismiss" };
    patch(
      panel,
      h(
        "div",
        { class: ["ruling__head", right ? "ruling__head--good" : "ruling__head--bad"] },
        icon(right ? "check" : "cross"),
        h("b", null, players.say(player, right ? "cards.answer.right" : "cards.answer.wrong")),
        h("button", { ...button, onclick: dismiss }, say("table.ok")),
      ),
      explanation && h("p", { class: "ruling__why" }, explanation),
      keep(inspector.element),
    );
    if (!layer.isConnected) {
      root.after(layer);
      root.inert = true;
      context.setReading(true);
    }
    panel.focus();
    inspector.show(subjects, Math.max(blamed, 0));
    inspector.expand(true);
    playback.abort();
    playback = new AbortController();
    inspector.playThrough(playback.signal);
  }

  function dismiss() {
    const next = waiting;
    waiting = undefined;
    if (next) return open(next);
    close();
    root.focus({ preventScroll: true });
  }

  function close() {
    waiting = undefined;
    playback.abort();
    if (!root.inert) return;
    layer.remove();
    root.inert = false;
    context.setReading(false);
  }

  panel.addEventListener("pointerdown", () => playback.abort());
  panel.addEventListener(
    "keydown",
    (event) => {
      playback.abort();
      if (event.key !== "Escape") return;
      event.stopPropagation();
      dismiss();
    },
    { capture: true },
  );

  return {
    open,
    close,

    /** @param {CardEvent[]} newEvents */
    sync(newEvents) {
      // Moving through a replay, or out of one, brings old challenges. The log can open those.
      const isReplay = context.table.status === "replay";
      const old = isReplay || wasReplay;
      wasReplay = isReplay;
      if (old) return close();
      const challenge = newEvents.findLast((event) => event.verb === "challenge");
      if (!challenge) return;
      if (layer.isConnected) waiting = challenge;
      else open(challenge);
    },
  };
}
