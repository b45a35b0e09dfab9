/** What the coach says during a unit's match. It never depends on whether a draft is right. */

import { formatList, say } from "../lib/i18n.js";

/** @import { CardView } from "../boards/cards/types.js" */
/** @import { CoachMessage } from "../table/coach.js" */
/** @import { Table } from "../table/types.js" */

export const SEAT = 0;

/** A first play is an Action Card, then a number, then the button. Each has an instruction. */
const FIRST_PLAY = ["action", "number", "send"];

/**
 * @param {Table<CardView>} table
 * @param {object} turn
 * @param {boolean} turn.guided Whether the first play is talked through.
 * @param {string[]} turn.draft
 * @param {boolean} turn.wasRefused Whether the draft has been sent, and refused.
 * @param {(card: string) => string | undefined} turn.titleOf Undefined until a card is revealed.
 * @returns {CoachMessage}
 */
export function instruction({ view, game, myTurn }, { guided, draft, wasRefused, titleOf }) {
  if (!myTurn) return { text: say(`unit.coach.${game}.wait`) };
  if (view.phase !== "play") {
    return { ...praise(view, titleOf), text: say(`unit.coach.${game}.${view.phase}`) };
  }
  if (wasRefused) return { title: say("unit.coach.not_yet"), text: say("unit.coach.refused") };
  if (guided && !view.log.some((event) => event.seat === SEAT)) {
    const step = Math.min(draft.length, FIRST_PLAY.length - 1);
    return {
      title: say("unit.coach.step", { number: step + 1, count: FIRST_PLAY.length }),
      text: say(`unit.coach.${game}.${FIRST_PLAY[step]}`),
    };
  }
  return { text: say(`unit.coach.${game}.play`) };
}

/**
 * For a play that the child has just made, with the titles that it has earned.
 * @param {CardView} view
 * @param {(card: string) => string | undefined} titleOf
 * @returns {Pick<CoachMessage, "title" | "tone">}
 */
function praise({ log }, titleOf) {
  const play = [...log].reverse().find((event) => "runs" in event);
  if (play?.seat !== SEAT || !("runs" in play)) return {};
  const titles = new Set(play.runs.flatMap(({ action }) => titleOf(action) ?? []));
  const quoted = [...titles].map((name) => say("cards.quoted", { name }));
  if (quoted.length === 0) return { title: say("unit.coach.solved"), tone: "good" };
  return { title: say("unit.coach.solved_cards", { titles: formatList(quoted) }), tone: "good" };
}

/**
 * @param {Table<CardView>} table
 * @returns {CoachMessage}
 */
export function endMessage({ view, scores }) {
  const text = say("unit.match.score", { own: scores[SEAT], other: scores[SEAT + 1] });
  if (!view.winners.includes(SEAT)) return { title: say("unit.match.lost"), text };
  const isDraw = view.winners.includes(SEAT + 1);
  return { title: say(isDraw ? "unit.match.drawn" : "unit.match.won"), text, tone: "good" };
}
