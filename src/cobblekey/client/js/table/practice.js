/**
 * A real board with no table behind it, for a page made from `templates/practice.html`.
 *
 *     const practice = await openPractice({ record, seat: 0, onTurn(moves) { … } });
 *     showCoach({ text: "Find the best play." });    // and `highlight`, both from coach.js
 *
 * `record` is any game record, such as `from_position(…).record()`. Opening another practice
 * replaces the board, and opening the same one starts it again.
 */

import { loadWithRetry, requestWithRetry } from "../coach/retry.js";
import { ApiError } from "../lib/api.js";
import { fill, find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { highlight } from "./coach.js";
import { openDialog } from "./dialog.js";
import { showHeader } from "./header.js";
import { openKeyboardHelp, openMenu, setUpSoundButton } from "./menu.js";
import { loadBoard, mountBoard } from "./mount.js";
import { createNotice } from "./notice.js";
import { createPlayers } from "./players.js";

/** @import { BoardContext } from "./board.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { Backend } from "./mount.js" */
/** @import { AnyGuide, AnyView, GameRecord, HelpLevel, QueryHandlers, Seat, Table } from "./types.js" */

/**
 * @typedef {object} PracticeOptions
 * @property {GameRecord} record
 * @property {number | null} seat Whose hand is shown and played.
 * @property {string} title For the header.
 * @property {HelpLevel} [help]
 * @property {boolean} [frozen] Whether the board is only to be looked at.
 * @property {Partial<Seat>[]} [seats] Names and bots. By default the other seats are bots.
 * @property {number | null} [me] The seat called "You", if it is not `seat`.
 * @property {(moves: string[]) => unknown} [onTurn] The player has made a play, or in a game that
 *   is judged by whole turns, all of a turn's moves. It may call `freeze`.
 * @property {(draft: string[], guide: AnyGuide) => unknown} [onDraft] The half-built play has
 *   changed, by a step forward or back.
 * @property {(refused: boolean) => unknown} [onRefusal] The board has shown or cleared a refusal.
 * @property {(move: string, error: ApiError) => unknown} [onRefusedMove] A sent move was refused.
 * @property {(table: Table) => unknown} [onTable] A table is about to be drawn.
 * @property {(move: string) => Promise<Replies>} [submit] For a game with opponents. It is given
 *   each of the player's moves first, and throws an `ApiError` to refuse it.
 * @property {(card: string) => boolean} [isRevealed] See `BoardContext`.
 * @property {MenuItem[]} [menuItems] For the top of the menu.
 * @property {boolean} [hints] Whether the table allows hints. The page supplies them.
 */

/**
 * @typedef {object} Replies
 * @property {string[]} replies The other seats' moves, which are then shown one at a time.
 * @property {GameRecord} record The game after them all.
 */

/** @typedef {Awaited<ReturnType<typeof openPractice>>} Practice */

/** How long a move stays on show before a reply. Reduced motion keeps these: they are for reading. */
const SCORING_MOVE_MS = 1400;
const OTHER_MOVE_MS = 450;

const notice = createNotice();
let closePrevious = () => {};
/**
 * The cards last fetched, cached so that one board replaces another with no blank between.
 * @type {{material: string, cards: ReturnType<QueryHandlers["cards"]>} | null}
 */
let cached = null;

/**
 * Boards open one after another, so that quick presses cannot race.
 * @type {Promise<unknown>}
 */
let opening = Promise.resolve();

/** @param {PracticeOptions} options */
export function openPractice(options) {
  const opened = opening.then(() => createPractice(options));
  opening = opened.catch(() => null);
  return opened;
}

/** @param {PracticeOptions} options */
async function createPractice(options) {
  const { seat } = options;
  let { record } = options;
  /** @type {string[]} */
  let moves = [];
  /** @type {string[]} The player's moves in the turn under way. */
  const turn = [];
  let frozen = options.frozen ?? false;
  let version = 0;

  const position = () => ({ record, seat, moves });

  /** @param {AnyView} view */
  function tableOf(view) {
    const deciding = view.answering.length > 0 ? view.answering : [view.to_move];
    const myTurn = !frozen && !view.is_over && seat !== null && deciding.includes(seat);
    return { ...practiceTable(options, view), version: ++version, myTurn };
  }

  /** @param {string} move */
  async function advance(move) {
    const { view } = await requestWithRetry("POST", "/api/practice", {
      body: { ...position(), moves: [...moves, move] },
    });
    moves = [...moves, move];
    table = tableOf(view);
  }

  /**
   * @param {Replies} answer
   * @param {Table} before The table before the move that is on show.
   */
  async function showReplies({ replies, record: after }, before) {
    let previous = before;
    for (const reply of replies) {
      const scored = table.scores.join() !== previous.scores.join();
      await new Promise((resolve) => setTimeout(resolve, scored ? SCORING_MOVE_MS : OTHER_MOVE_MS));
      previous = table;
      await advance(reply);
      enqueue(table, false);
    }
    // A request may bring only so many moves, so the newer record takes their place.
    record = after;
    moves = [];
  }

  /** @type {Backend} */
  const backend = {
    sending: false,
    queries: {
      cards: () => cards,
      trace: (run) =>
        requestWithRetry("POST", "/api/practice/trace", { body: { ...position(), ...run } }),
      async guide({ draft }) {
        const askedAt = version;
        const guide = await requestWithRetry("POST", "/api/practice/guide", {
          body: { ...position(), draft },
        });
        return { ...guide, version: askedAt };
      },
    },
    async play(move) {
      if (backend.sending || frozen) return { ok: false, error: null };
      backend.sending = true;
      const before = table;
      /** @type {Replies | undefined} */
      let answer;
      try {
        answer = await options.submit?.(move);
        await advance(move);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        options.onRefusal?.(true);
        options.onRefusedMove?.(move, error);
        return { ok: false, error };
      } finally {
        backend.sending = false;
      }
      enqueue(table, true);
      if (answer) showReplies(answer, before);
      turn.push(move);
      // A claim ends a turn, even if play comes straight back to the same seat.
      const goesOn = table.myTurn && table.scores.join() === before.scores.join();
      if (!(goesOn && traits.judgesWholeTurn)) options.onTurn?.(turn.splice(0));
      return { ok: true };
    },
  };

  const material = JSON.stringify(record.material);
  const body = position();
  const cards =
    cached?.material === material
      ? cached.cards
      : requestWithRetry("POST", "/api/practice/cards", { body });
  const [{ createBoard, traits }, first] = await Promise.all([
    loadWithRetry(loadBoard(record.game)),
    requestWithRetry("POST", "/api/practice", { body }),
    cards,
  ]);
  cached = { material, cards };
  let table = tableOf(first.view);
  closePrevious();
  notice.showRefusal(null);
  highlight(null);
  const players = createPlayers(() => table);
  /** @param {Table} shown */
  function beforeRender(shown) {
    showHeader({ table: shown, players, device: { seats: [0] } });
    fill(find(".top__game"), options.title);
    find(".status").hidden = !shown.myTurn;
    document.title = say("site.titled", { page: options.title });
    options.onTable?.(shown);
  }
  const page = { table, backend, players, notice, beforeRender, onIdle() {} };
  const { board, log, enqueue, close } = await mountBoard(
    find("main"),
    (context) => createBoard(observed(context, options)),
    page,
  );
  closePrevious = close;
  enqueue(table, true);
  find(".top__menu").onclick = () =>
    openMenu(table, [
      ...(options.menuItems ?? []),
      {
        icon: "list",
        label: say("table.moves"),
        action: () => openDialog("moves", say("table.moves"), log.copy()),
      },
      {
        icon: "key",
        label: say("table.keys.title"),
        action: () => openKeyboardHelp(board.shortcuts ?? []),
      },
    ]);

  return {
    board,
    close,

    get table() {
      return table;
    },

    /**
     * Make a move for whichever seat is to move. `onTurn` is not told.
     * @param {string} move
     */
    async play(move) {
      await advance(move);
      enqueue(table, false);
    },

    /** Leave the board to be looked at. */
    freeze() {
      frozen = true;
      table = tableOf(table.view);
      enqueue(table, false);
    },
  };
}

/**
 * A board's context that also reports drafts and refusals. The backend cannot: it never hears of a
 * draft whose guide is cached, or of a step that the board itself refuses.
 * @param {BoardContext} context
 * @param {PracticeOptions} options
 * @returns {BoardContext}
 */
function observed(context, { onDraft, onRefusal, isRevealed }) {
  /** @type {Pick<BoardContext, "guide" | "showRefusal">} */
  const reporting = {
    async guide(draft) {
      const guide = await context.guide(draft);
      if (guide) onDraft?.(draft, guide);
      return guide;
    },
    showRefusal(reason) {
      context.showRefusal(reason);
      onRefusal?.(reason !== null);
    },
  };
  return Object.assign(Object.create(context), reporting, { isRevealed });
}

/**
 * @param {PracticeOptions} options
 * @param {AnyView} view
 * @returns {Table}
 */
function practiceTable({ seat, me, help, seats, hints }, view) {
  const plain = {
    name: null,
    open: false,
    away: false,
    awaited: false,
    shared: false,
    program: false,
  };
  const { game, options, to_move, answering, is_over, scores } = view;
  return {
    ...{ game, options, to_move, answering, is_over, scores, view, seat, me },
    inReview: me !== undefined,
    code: "",
    version: 0,
    status: is_over ? "over" : "playing",
    seats: scores.map((_, at) => ({ ...plain, bot: at === seat ? null : "easy", ...seats?.[at] })),
    myTurn: false,
    holding: [],
    answer_within: null,
    move_within: null,
    help: help ?? "guided",
    hints: hints ?? false,
    hint_steps: 3,
    keys_face_down: false,
    notes: [],
    take_back: null,
    rematch: null,
    classroom: null,
    paused: false,
    ends_within: null,
    stop_votes: [],
    receivedAt: 0,
  };
}

setUpSoundButton();
