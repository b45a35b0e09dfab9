/** Where a League turn is put together: the slots, what to do next, and the buttons. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { clothButton } from "../cards/buttons.js";
import { wayIcon } from "../cards/trace.js";

/** @import { RunJson } from "../../lib/schema.js" */
/** @import { Deck } from "../cards/deck.js" */
/** @import { DraftGuide } from "../cards/draft-guide.js" */
/** @import { Turn } from "./turn.js" */
/** @import { LeagueTable } from "./types.js" */

/**
 * @typedef {object} TurnState
 * @property {LeagueTable} table
 * @property {Deck} deck
 * @property {Turn} turn
 * @property {DraftGuide} draftGuide
 * @property {string | undefined} picked The card.
 * @property {string} mate The teammate's name.
 * @property {boolean} sending
 * @property {RunJson | undefined} shown A solve that has been sent, on
 *   show in place of this seat's own.
 */

export const NEXT_SLOT = "next";
const SLOT = "slot/";

/** @param {string} held The id of a card in the hand. */
export const slotOf = (held) => SLOT + held;

/** @param {string} id */
export const heldIn = (id) => (id.startsWith(SLOT) ? id.slice(SLOT.length) : null);

/**
 * What to do next. Null while the guide is loading, so that the hint does not flicker.
 * @param {TurnState} turnState
 */
export function hint({ deck, turn, draftGuide, picked, mate }) {
  const facts = { card: picked ? deck.name(picked) : undefined, points: draftGuide.points };
  /** @param {string} key */
  const hinted = (key) => say(`league.hint.${key}`, { ...facts, count: turn.owed, name: mate });
  if (turn.phase !== "play") return hinted(turn.phase);
  if (draftGuide.loading) return null;
  const steps = Object.values(draftGuide.steps);
  if (picked) return hinted(draftGuide.steps[picked] ? "place" : "nowhere");
  if (draftGuide.complete) return hinted(steps.length > 0 ? "more_or_solve" : "ready");
  if (turn.slots.length > 0) return hinted(steps.length > 0 ? "more" : "dead_end");
  if (steps.length === 0) return hinted("stuck");
  if (!turn.action) return hinted("choose");
  return hinted(steps.some((places) => `${turn.action}` in places) ? "pick" : "unsolvable");
}

/**
 * @param {TurnState} turnState
 * @param {number | null | undefined} points What the picked card would score in the next slot.
 * @param {number | undefined} blamed The slot that a refusal points at.
 */
export function slotRow({ table, deck, turn, shown }, points, blamed) {
  const action = shown?.action ?? turn.action;
  /** @type {{card: string, id?: string}[]} */
  const cards = shown?.cards.map((card) => ({ card })) ?? turn.slots;
  const solving = turn.phase === "play";
  const one = action !== null && deck.takesOne(action);
  let maxCards = turn.owed;
  if (solving) maxCards = one ? 1 : table.view.hand.length;

  /** @type {(index: number, key: string, content: HTMLElement) => HTMLElement} */
  const slot = (index, key, content) =>
    h(
      "div",
      { class: ["slot", index === blamed && "slot--blamed"], "data-key": key },
      content,
      solving && action && h("code", { "aria-hidden": true }, one ? "card" : `[${index}]`),
    );
  const filled = cards.map(({ card, id }, index) => {
    const label = say("league.slot", { number: index + 1, card: deck.name(card) });
    const marks = id
      ? { "data-piece": slotOf(id), "data-place": slotOf(id), "data-slide": id }
      : { "data-rove": `${index}` };
    const look = { type: "button", class: "slot__card", "data-card": card, "aria-label": label };
    return slot(index, id ?? `${index}`, h("button", { ...look, ...marks }, deck.face(card)));
  });
  const place = say("league.next_slot", { number: cards.length + 1 });
  const next = h(
    "button",
    {
      type: "button",
      class: "slot__card slot__card--empty",
      "data-place": NEXT_SLOT,
      "aria-label": points === undefined ? place : say("cobble.lit", { place }),
    },
    `+${points ?? ""}`,
  );
  const head = h(
    "div",
    { class: "slot slot--action", "data-key": "action", role: "img" },
    action ? deck.face(action) : h("span", { class: "slot__card slot__card--empty" }, "?"),
    wayIcon("right"),
  );
  head.ariaLabel = action ? deck.label(action) : say("league.no_action");
  return h(
    "div",
    {
      class: ["slots", shown && "slots--shown"],
      role: "group",
      "data-group": true,
      "aria-label": say("league.solution"),
    },
    solving && head,
    filled,
    !shown && cards.length < maxCards && slot(cards.length, NEXT_SLOT, next),
  );
}

/**
 * @param {TurnState} turnState
 * @param {{play: () => unknown, undo: () => unknown, pass: () => unknown}} actions
 */
export function buttons({ table, turn, draftGuide, mate, sending }, actions) {
  const off = !table.myTurn || sending;
  const empty = turn.slots.length === 0;
  const undo = clothButton("undo", say("cards.undo"), actions.undo, {
    off: sending || (empty && !turn.action),
    icon: "undo",
  });
  if (turn.phase !== "play") {
    const label = say(`league.${turn.phase}`, { name: mate });
    const short = turn.slots.length < turn.owed;
    return [clothButton("play", label, actions.play, { off: off || short, main: true }), undo];
  }
  const { points } = draftGuide;
  const label = draftGuide.complete ? say("league.solve_for", { points }) : say("league.solve");
  return [
    clothButton("play", label, actions.play, { off: off || empty, main: true }),
    undo,
    clothButton("pass", say("cards.pass"), actions.pass, { off }),
  ];
}
