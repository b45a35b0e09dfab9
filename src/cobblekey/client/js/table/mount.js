/** Mounting a board: its context, the seats panel, the log, and the queue that feeds it tables. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { bindShortcuts } from "../lib/shortcuts.js";
import { url } from "../lib/urls.js";
import { announce } from "./announcer.js";
import { clothOf } from "./cloth.js";
import { describeFairStart, fairStartIsNews } from "./fair-start.js";
import { createGuideCache } from "./guide-cache.js";
import { setHint, showTeams, statusOf } from "./header.js";
import { createLog } from "./log.js";
import { createSeats, teamChips } from "./seats.js";
import { sound } from "./sound.js";
import { hideNote, showNewNote, showNote } from "./table-note.js";
import { createUpdateQueue } from "./update-queue.js";

/** @import { BoardContext, BoardModule, CreateBoard, Description, MoveOutcome, Players } from "./board.js" */
/** @import { LogEvent, QueryHandlers, Table } from "./types.js" */

/**
 * What a board's requests go to: a live `Session`, or the practice routes.
 * @typedef {object} Backend
 * @property {(move: string, table: Table) => Promise<MoveOutcome>} play
 * @property {QueryHandlers} queries
 * @property {boolean} sending
 */

/**
 * @param {HTMLElement} main
 * @param {CreateBoard} createBoard
 * @param {object} page
 * @param {Table} page.table The first. It is drawn when it is enqueued.
 * @param {Backend} page.backend
 * @param {Players} page.players
 * @param {ReturnType<typeof import("./notice.js").createNotice>} page.notice
 * @param {(table: Table) => void} page.beforeRender Called as each table is about to be drawn.
 * @param {(table: Table) => void} page.onIdle Called once the newest table is drawn and animated.
 * @param {number} [page.seenEvents] How much of the log the player saw before a shared device
 *   covered their hand. The rest is new to the first `render`.
 * @param {(reading: boolean) => void} [page.onReading] See `setReading` in board.js.
 */
export async function mountBoard(main, createBoard, page) {
  const { backend, players } = page;
  const { element: notice, showRefusal } = page.notice;
  let { table } = page;
  let rendered = false;
  const root = h("section", {
    class: `board board--${table.game}`,
    style: clothOf(table.game),
    tabindex: -1,
  });
  root.ariaLabel = say(`game.${table.game}`);
  main.replaceChildren(root);
  const seats = createSeats(players);
  const log = createLog(players);

  /** @type {BoardContext} */
  const context = {
    root,
    players,
    parts: { seats: seats.element, log: log.element, lastMove: log.lastMove, notice },
    get table() {
      return table;
    },
    get help() {
      return table.help;
    },
    get sending() {
      return backend.sending;
    },
    async play(move) {
      showRefusal(null);
      hideNote();
      const outcome = await backend.play(move, table);
      const error = outcome.ok ? null : outcome.error;
      if (error) showRefusal(board.reword?.(error) ?? error.message);
      return outcome;
    },
    guide: createGuideCache(
      (draft) => backend.queries.guide({ draft }),
      () => table,
      showRefusal,
    ),
    ask: (name, ...args) => backend.queries[name](...args),
    setHint,
    setReading: (reading) => page.onReading?.(reading),
    announce,
    showRefusal,
    sound,
  };
  const board = await createBoard(context);

  /**
   * @param {Table} newer
   * @returns {LogEvent[]}
   */
  function show(newer) {
    const before = rendered ? table : null;
    table = newer;
    rendered = true;
    const known = before && extendsLog(before, table) ? before.view.log.length : null;
    const seen = before ? known : (page.seenEvents ?? null);
    const newEvents = seen === null ? [] : table.view.log.slice(seen);
    if (newEvents.length > 0) showRefusal(null);
    page.beforeRender(table);
    board.render(table, newEvents);
    root.dataset.logged = String(table.view.log.length);
    seats.update(table, board);
    showTeams(teamChips(table, board, players));
    const described = log.extend(table, board, known);
    const logIsHidden = log.element.offsetHeight === 0;
    if (table.is_over) hideNote();
    else if (before && logIsHidden) showNewNote(before, table, players);
    else if (logIsHidden && fairStartIsNews(table)) showNote(describeFairStart(table, players));
    // A take-back rewrites the log, and its note is all that is new.
    const rewritten = before && table.notes.length > before.notes.length ? described.slice(-1) : [];
    const call = table.myTurn && !before?.myTurn ? statusOf(table, players) : null;
    announceMoves(known === null ? rewritten : described, call);
    return newEvents;
  }

  const animate = (/** @type {LogEvent} */ event, /** @type {AbortSignal} */ signal) =>
    board.animate?.(event, signal);
  const queue = createUpdateQueue({ show, animate, onIdle: page.onIdle });
  for (const type of ["pointerdown", "keydown"])
    root.addEventListener(type, queue.skipToNewest, true);
  bindShortcuts(root, board.shortcuts ?? []);
  if (document.activeElement === document.body) root.focus({ preventScroll: true });

  return {
    board,
    log,
    enqueue: queue.enqueue,
    close() {
      queue.close();
      board.close?.();
    },
  };
}

/**
 * Fetch a game's board module and its styles.
 * @param {string} game
 * @returns {Promise<BoardModule>}
 */
export async function loadBoard(game) {
  const href = url(`/static/css/boards/${game}.css`);
  const styled = new Promise((onload, onerror) => {
    if (document.querySelector(`link[href="${href}"]`)) onload(null);
    else document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
  const [module] = await Promise.all([import(`../boards/${game}.js`), styled]);
  return module;
}

/**
 * Whether a table's log only adds to an earlier one's, which after a take-back it does not.
 * @param {Table} before
 * @param {Table} after
 */
function extendsLog(before, after) {
  const { log } = before.view;
  return JSON.stringify(log) === JSON.stringify(after.view.log.slice(0, log.length));
}

/**
 * @param {Description[]} moves
 * @param {string | null} call "Your turn" or the like, if the turn has just come to this seat.
 */
function announceMoves(moves, call) {
  for (const { text, announced } of moves) if (!announced) announce(text);
  if (call) announce(call);
  if (moves.some(({ points }) => (points ?? 0) > 0)) sound("score");
  else if (call) sound("turn");
  else if (moves.length > 0) sound("place");
}
