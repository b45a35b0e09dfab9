/** The review of a finished game: each turn on the board, beside the best that could be seen. */

import { ApiError } from "../lib/api.js";
import { fill, find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { watchClass } from "../table/classroom.js";
import { showCoach } from "../table/coach.js";
import { createDevice } from "../table/device.js";
import { button } from "../table/dialog.js";
import { sentenceText } from "../table/hints.js";
import { loadBoard } from "../table/mount.js";
import { code } from "../table/page-code.js";
import { createPlayers } from "../table/players.js";
import { openPractice } from "../table/practice.js";
import { tableInfo } from "../table/session.js";
import { tableApi } from "../table/table-api.js";
import { loadWithRetry, requestWithRetry } from "./retry.js";
import { describeWrongPlay, openSummary } from "./summary.js";
import { caption, verdictOnTry } from "./verdicts.js";

/** @import { GameTraits } from "../table/board.js" */
/** @import { GameRecord, ReviewedTurn, Table } from "../table/types.js" */
/** @import { Mode, Verdict } from "./verdicts.js" */

const device = createDevice(code);
const token = device.tokenOf(device.shared ? null : (device.seats[0] ?? null));
const title = say("coach.review.title");

const api = tableApi(code, token, requestWithRetry);

/** @returns {Promise<ReviewedTurn[]>} */
async function loadTurns() {
  const bar = h("progress", { id: "reviewing" });
  const label = h("label", { for: "reviewing" }, say("coach.review.working"));
  fill(find("main"), h("section", { class: "panel message-page" }, label, bar));
  /** @type {ReviewedTurn[]} */
  const turns = [];
  for (let total = 1; turns.length < total; ) {
    const part = await api.review(turns.length);
    turns.push(...part.turns);
    total = part.total;
    Object.assign(bar, { max: total || 1, value: turns.length });
  }
  return turns;
}

/**
 * @param {Table} table
 * @param {GameRecord} record
 * @param {ReviewedTurn[]} turns
 * @param {GameTraits} traits
 */
function createReview(table, record, turns, traits) {
  const players = createPlayers(() => table);
  const unit = traits.reviewUnit;
  /** Turns are shown one after another, so that quick presses cannot race. */
  let queue = Promise.resolve();

  /** @type {(number: number, mode: Mode) => Promise<void>} */
  const go = (number, mode) => {
    queue = queue.then(() => show(number, mode)).catch(showError);
    return queue;
  };
  const summary = () => openSummary(table, players, turns, unit, go);

  /** @type {(number: number, mode: Mode) => Promise<void>} */
  async function show(number, mode) {
    const turn = turns[number];
    const before = { ...record, moves: record.moves.slice(0, turn.start), outcome: null };
    const practice = await openPractice({
      record: before,
      seat: turn.seat,
      me: mode === "try" ? turn.seat : table.seat,
      seats: table.seats,
      title,
      frozen: mode !== "try",
      onTurn: (moves) => judge(moves).catch(showError),
    });
    /** @param {NonNullable<ReviewedTurn["wrong"]>} wrong */
    const explain = (wrong) =>
      practice.board.reword?.(wrong) ?? say(`error.${wrong.code}`, wrong.facts);

    /** @param {string[]} moves */
    async function judge(moves) {
      practice.freeze();
      const body = { record: before, moves, estimate: turns.some(({ chance }) => chance !== null) };
      const tried = await requestWithRetry("POST", "/api/practice/judge", { body });
      if (tried.wrong)
        showVerdict({
          text: `${say("coach.review.wrong_try")} ${explain(tried.wrong)}`,
          tone: "bad",
        });
      else showVerdict(verdictOnTry(tried, unit));
    }

    /** @param {Verdict} verdict */
    function showVerdict({ text, tone }) {
      /** @type {(key: string, name: string, to: number) => HTMLElement} */
      const step = (key, name, to) => {
        const marks = { "aria-label": say(`coach.review.${key}`), "aria-disabled": !turns[to] };
        const onclick = () => {
          if (turns[to]) go(to, "played");
        };
        return h("button", { type: "button", class: "button", ...marks, onclick }, icon(name));
      };
      const modes = /** @type {Mode[]} */ (["played", "best", "try"]).map((one) => {
        const choice = button(say(`coach.review.mode.${one}`), () => go(number, one));
        choice.ariaPressed = String(one === mode);
        return choice;
      });
      const whole = h(
        "button",
        { type: "button", class: "button", onclick: summary },
        icon("list"),
      );
      whole.ariaLabel = say("coach.review.summary");
      showCoach({
        title: say("coach.review.turn", { number: number + 1 }),
        text,
        tone,
        buttons: [
          step("earlier", "back", number - 1),
          modes,
          step("later", "next", number + 1),
          whole,
        ],
      });
    }

    const moves = { played: turn.played, best: turn.advised, try: [] }[mode];
    for (const move of moves) await practice.play(move);
    if (mode === "played" && turn.wrong)
      showVerdict({
        text: `${describeWrongPlay(turn, players)} ${explain(turn.wrong)}`,
        tone: "bad",
      });
    else
      showVerdict(caption(turn, mode, unit, players, (each) => sentenceText(practice.board, each)));
  }

  return { go, summary };
}

/** @param {unknown} error */
function showError(error) {
  if (!(error instanceof ApiError)) throw error;
  showCoach({
    text: error.message,
    tone: "bad",
    buttons: button(say("coach.review.back"), url(`/t/${code}`)),
  });
}

try {
  const [body, record] = await Promise.all([api.table(device.shared), api.record()]);
  // Only a finished game has a record, so there is always a view.
  if (!body.view) throw new Error("The table has no view.");
  const table = { ...tableInfo(body), view: body.view };
  watchClass({ table, device });
  const turns = await loadTurns();
  const { traits } = await loadWithRetry(loadBoard(table.game));
  const review = createReview(table, record, turns, traits);
  if (turns.length > 0) await review.go(0, "played");
  else fill(find("main"));
  review.summary();
} catch (error) {
  showError(error);
}
