/** What a review says of one turn: by its chance of winning, or with none by points or actions. */

import { say } from "../lib/i18n.js";

/** @import { GameTraits, Players } from "../table/board.js" */
/** @import { ReviewedTurn } from "../table/types.js" */

/** @typedef {GameTraits["reviewUnit"]} Unit */
/** @typedef {"played" | "best" | "try"} Mode */
/** @typedef {{text: string, tone?: "good" | "bad"}} Verdict */

/** @param {number | null} chance */
export const percent = (chance) => Math.round(100 * (chance ?? 0));

/** @param {ReviewedTurn} turn */
function factsOf(turn) {
  return { ...turn, chance: percent(turn.chance), advised_chance: percent(turn.advised_chance) };
}

/**
 * Whether the turn fell short in points or actions, and the coach advises the one that does not.
 * @param {ReviewedTurn} turn
 */
export function fellShort({ cost, advised, best, reason }) {
  return cost > 0 && reason.length === 0 && String(advised) === String(best);
}

/**
 * What went wrong in a turn that is faulted or fell short.
 * @param {ReviewedTurn} turn
 * @param {Unit} unit
 * @param {Players} players
 */
export function describeLoss(turn, unit, players) {
  const { seat, faulted, chance, cost } = turn;
  if (faulted && chance !== null)
    return players.say(seat, "coach.review.lost_chance", factsOf(turn));
  if (leftAWin(turn)) return players.say(seat, "coach.review.open_win");
  return players.say(seat, `coach.review.cost_${unit}`, { count: cost });
}

/**
 * With no estimate, only a block that was missed is a fault with more to it than its cost.
 * @param {ReviewedTurn} turn
 */
const leftAWin = (turn) => turn.faulted && turn.chance === null && !fellShort(turn);

/**
 * The caption of a turn in one of the review's modes.
 * @param {ReviewedTurn} turn
 * @param {Mode} mode
 * @param {Unit} unit
 * @param {Players} players
 * @param {(sentence: ReviewedTurn["reason"][number]) => string} word
 * @returns {Verdict}
 */
export function caption(turn, mode, unit, players, word) {
  const tell = (/** @type {string} */ key) =>
    players.say(turn.seat, `coach.review.${key}`, factsOf(turn));
  const reason = turn.reason.map(word);
  const stands = String(turn.advised) === String(turn.played);
  const isPlain = reason.length === 0 && String(turn.advised) === String(turn.best);

  if (mode === "played" && turn.waiting) return { text: tell("waiting") };
  if (mode !== "try" && turn.praise.length > 0)
    return { text: turn.praise.map(word).join(" "), tone: "good" };
  if (mode === "played") {
    const plain = tell(`${turn.cost > 0 ? "missed" : "matched"}_${unit}`);
    if (stands && turn.cost > 0) return { text: [tell("as_advised"), ...reason].join(" ") };
    if (leftAWin(turn)) return { text: tell("open_win") };
    if (turn.chance === null || stands) return { text: plain };
    if (turn.cost === 0) return { text: tell("lost_chance") };
    return { text: `${plain} ${tell(turn.faulted ? "lost_chance" : "small_loss")}` };
  }
  if (unit === "points" && turn.could === 0) return { text: tell("no_play") };
  if (isPlain) return { text: tell(`${mode === "best" ? "best" : "find"}_${unit}`) };
  if (mode === "try") return { text: tell(turn.chance === null ? "find_block" : "find_chance") };
  return { text: [tell("advised"), ...reason].join(" ") };
}

/**
 * The verdict on a correct turn that the reader has tried.
 * @param {ReviewedTurn} tried
 * @param {Unit} unit
 * @returns {Verdict}
 */
export function verdictOnTry(tried, unit) {
  const tell = (/** @type {string} */ key) => say(`coach.review.${key}`, factsOf(tried));
  if (fellShort(tried)) return { text: tell(`short_${unit}`), tone: "bad" };
  if (tried.faulted)
    return { text: tell(tried.chance === null ? "short_block" : "short_chance"), tone: "bad" };
  return {
    text: tell(tried.chance === null && !tried.cost ? "found" : "found_chance"),
    tone: "good",
  };
}
