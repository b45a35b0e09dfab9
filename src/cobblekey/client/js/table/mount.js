/** Putting a board on the page, with its seats and log, and showing it tables at an easy pace. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { bindShortcuts } from "../lib/shortcuts.js";
import { announce } from "./announcer.js";
import { createGuide } from "./guide.js";
import { setHint, showTeams } from "./header.js";
import { createLog } from "./log.js";
import { createSeats, teamChips } from "./seats.js";
import { sound } from "./sound.js";
import { createPacer } from "./update-queue.js";

/** @import { BoardContext, CreateBoard, LogEvent, Outcome, Players, Table, Wording } from "./board.js" */

/**
 * Whoever answers the board: a live session, or a practice.
 * @typedef {object} Dealer
 * @property {(move: string, table: Table) => Promise<Outcome>} play
 * @property {(path: string, body?: unknown) => Promise<any>} ask
 * @property {boolean} sending
 */

/**
 * @param {HTMLElement} main
 * @param {CreateBoard} createBoard
 * @param {object} page
 * @param {Table} page.table The first. It is drawn when it is offered.
 * @param {Dealer} page.dealer
 * @param {Players} page.players
 * @param {ReturnType<typeof import("./notice.js").createNotice>} page.notice
 * @param {(table: Table) => void} page.before Called as each table is about to be drawn.
 * @param {(table: Table) => void} page.settle The newest table is on show, and is still.
 */
export async function mountBoard(main, createBoard, page) {
  const { dealer, players } = page;
  const { element: notice, refuse } = page.notice;
  let { table } = page;
  let begun = false;
  const root = h("section", { class: `board board--${table.game}`, tabindex: -1 });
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
      return dealer.sending;
    },
    async play(move) {
      refuse(null);
      const outcome = await dealer.play(move, table);
      const error = outcome.ok ? null : outcome.error;
      if (error) refuse(board.reword?.(error) ?? error.message);
      return outcome;
    },
    guide: createGuide(
      (draft) => dealer.ask("guide", { draft }),
      () => table,
      refuse,
    ),
    ask: (path, body) => dealer.ask(path, body),
    setHint,
    announce,
    refuse,
    sound,
  };
  const board = await createBoard(context);

  /**
   * @param {Table} newer
   * @returns {LogEvent[]}
   */
  function show(newer) {
    const before = begun ? table : null;
    table = newer;
    begun = true;
    const known = before && continues(before, table) ? before.view.log.length : null;
    const news = known === null ? [] : table.view.log.slice(known);
    if (news.length > 0) refuse(null);
    page.before(table);
    board.render(table, news);
    root.dataset.logged = String(table.view.log.length);
    seats.update(table, board);
    showTeams(teamChips(table, board, players));
    const worded = log.extend(table, board, known);
    // A take-back rewrites the log, and its note is all that is new.
    const rewritten = before && table.notes.length > before.notes.length ? worded.slice(-1) : [];
    tell(known === null ? rewritten : worded, table.myTurn && !before?.myTurn);
    return news;
  }

  const animate = (/** @type {LogEvent} */ event, /** @type {AbortSignal} */ signal) =>
    board.animate?.(event, signal);
  const pacer = createPacer({ show, animate, settle: page.settle });
  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, pacer.hurry, true);
  bindShortcuts(root, board.shortcuts ?? []);
  if (document.activeElement === document.body) root.focus({ preventScroll: true });

  return {
    board,
    log,
    offer: pacer.offer,
    close() {
      pacer.close();
      board.close?.();
    },
  };
}

/**
 * Fetch a game's board script and its styles.
 * @param {string} game
 * @returns {Promise<CreateBoard>}
 */
export async function loadBoard(game) {
  const href = new URL(`../../css/boards/${game}.css`, import.meta.url).href;
  const styled = new Promise((onload, onerror) => {
    if (document.querySelector(`link[href="${href}"]`)) onload(null);
    else document.head.append(h("link", { rel: "stylesheet", href, onload, onerror }));
  });
  const [module] = await Promise.all([import(`../boards/${game}.js`), styled]);
  return module.createBoard;
}

/**
 * Whether a table's log only adds to an earlier one's, which after a take-back it does not.
 * @param {Table} before
 * @param {Table} after
 */
function continues(before, after) {
  const { log } = before.view;
  return JSON.stringify(log) === JSON.stringify(after.view.log.slice(0, log.length));
}

/**
 * @param {Wording[]} moves
 * @param {boolean} nowMyTurn
 */
function tell(moves, nowMyTurn) {
  for (const { text, told } of moves) if (!told) announce(text);
  if (nowMyTurn) announce(say("table.status.your_turn"));
  if (moves.some(({ points }) => (points ?? 0) > 0)) sound("score");
  else if (nowMyTurn) sound("turn");
  else if (moves.length > 0) sound("place");
}
