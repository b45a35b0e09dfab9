/** A game in play: loads its board, gives it a context, and keeps everything round it in step. */

import { h } from "../lib/dom.js";
import { bindShortcuts } from "../lib/shortcuts.js";
import { say } from "../lib/words.js";
import { announce } from "./announcer.js";
import { openDialog } from "./dialog.js";
import { openEnding } from "./ending.js";
import { createGuide } from "./guide.js";
import { setHint, showHeader, showTeams } from "./header.js";
import { invitePanel } from "./invite.js";
import { createLog } from "./log.js";
import { openKeyboardHelp } from "./menu.js";
import { createNotice } from "./notice.js";
import { createPacer } from "./pacer.js";
import { createPlayers } from "./players.js";
import { createSeats, teamChips } from "./seats.js";
import { sound } from "./sound.js";
import { proposeStop, showStopVotes } from "./stop.js";

/** @import { BoardContext, CreateBoard, LogEvent, Table, Wording } from "./board.js" */
/** @import { MenuItem } from "./menu.js" */
/** @import { Session } from "./session.js" */

/**
 * @param {HTMLElement} main
 * @param {Table} first
 * @param {Session} session
 * @param {CreateBoard} createBoard
 */
export async function createStage(main, first, session, createBoard) {
  let table = first;
  let begun = false;
  let ended = false;
  const label = say(`game.${table.game}`);
  const root = h("section", { class: `board board--${table.game}`, tabindex: -1 });
  root.ariaLabel = label;
  main.replaceChildren(root);

  const players = createPlayers(() => table);
  const seats = createSeats(players);
  const log = createLog(players);
  const { element: notice, refuse } = createNotice();

  /** @type {BoardContext} */
  const context = {
    root,
    players,
    parts: { seats: seats.element, log: log.element, lastMove: log.lastMove, notice },
    get table() {
      return table;
    },
    get help() {
      return table.options.referee === "challenge" ? "read" : "guided";
    },
    get sending() {
      return session.sending;
    },
    async play(move) {
      refuse(null);
      const outcome = await session.play(move, table);
      const error = outcome.ok ? null : outcome.error;
      if (error) refuse(board.reword?.(error) ?? error.message);
      return outcome;
    },
    guide: createGuide(
      (draft) => session.ask("guide", { draft }),
      () => table,
      refuse,
    ),
    ask: (path, body) => session.ask(path, body),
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
    showHeader(table, players);
    board.render(table, news);
    root.dataset.logged = String(table.view.log.length);
    seats.update(table, board);
    showTeams(teamChips(table, board, players));
    const worded = log.extend(table, board, known ?? 0);
    tell(known === null ? [] : worded, table.myTurn && !before?.myTurn);
    showStopVotes(table, players, vote);
    return news;
  }

  /** @param {boolean} agree */
  async function vote(agree) {
    try {
      session.take(await session.ask("stop?legal=0", { agree }));
    } catch (error) {
      refuse(/** @type {Error} */ (error).message);
    }
  }

  function settle() {
    if (!table.is_over || ended) return;
    ended = true;
    sound("end");
    openEnding(table, board, players);
  }

  /** @returns {MenuItem[]} */
  function menuItems() {
    /** @type {(icon: string, key: string, action: () => unknown) => MenuItem} */
    const item = (icon, key, action) => ({ icon, label: say(key), action });
    const moves = () => openDialog("moves", say("table.moves"), log.copy());
    const invite = () =>
      openDialog(
        "invite",
        say("table.invite.watch"),
        invitePanel(table.code, session.ask("invite")),
      );
    const canStop = !table.is_over && table.seat !== null;
    return [
      table.is_over && item("flag", "table.end.show", () => openEnding(table, board, players)),
      item("list", "table.moves", moves),
      item("users", "table.invite.watch", invite),
      item("key", "table.keys.title", () => openKeyboardHelp(board.shortcuts ?? [])),
      canStop && item("flag", "table.stop.item", () => proposeStop(table, vote)),
    ].filter((one) => one !== false);
  }

  const pacer = createPacer({ show, animate: (...args) => board.animate?.(...args), settle });
  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, pacer.hurry, true);
  bindShortcuts(root, board.shortcuts ?? []);
  pacer.offer(first, true);
  if (document.activeElement === document.body) root.focus({ preventScroll: true });

  return {
    offer: pacer.offer,
    menuItems,
    close() {
      pacer.close();
      board.close?.();
      notice.remove();
    },
  };
}

/**
 * Fetch a game's board script and its styles.
 * @param {string} game
 * @returns {Promise<CreateBoard>}
 */
export async function loadBoard(game) {
  const href = new URL(`../../css/${game}.css`, import.meta.url).href;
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
  const last = before.view.log.length - 1;
  return JSON.stringify(before.view.log[last]) === JSON.stringify(after.view.log[last]);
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
