/** A game in play: loads its board, gives it a context, and keeps everything round it in step. */

import { find, h } from "../lib/dom.js";
import { bindShortcuts } from "../lib/shortcuts.js";
import { say } from "../lib/words.js";
import { announce } from "./announcer.js";
import { showBanner } from "./banner.js";
import { menuItems, promptFor } from "./doings.js";
import { openEnding } from "./ending.js";
import { createGuide } from "./guide.js";
import { setHint, showHeader, showTeams } from "./header.js";
import { createLog } from "./log.js";
import { createPacer } from "./pacer.js";
import { passOn } from "./passing.js";
import { showPeople } from "./people.js";
import { canReact, openReactions } from "./reactions.js";
import { createReplay } from "./replay.js";
import { createSeats, teamChips } from "./seats.js";
import { sound } from "./sound.js";

/** @import { BoardContext, CreateBoard, LogEvent, Table, Wording } from "./board.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * @param {HTMLElement} main
 * @param {Sitting} sitting
 * @param {ReturnType<typeof import("./notice.js").createNotice>} notice
 * @param {CreateBoard} createBoard
 */
export async function createStage(main, sitting, { element: notice, refuse }, createBoard) {
  const { session, players } = sitting;
  /** The table on show: the sitting's, or in a replay an earlier moment of it. */
  let { table } = sitting;
  let begun = false;
  let ended = false;
  const label = say(`game.${table.game}`);
  const root = h("section", { class: `board board--${table.game}`, tabindex: -1 });
  root.ariaLabel = label;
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
    const was = sitting.table;
    if (newer.status !== "replay") sitting.table = newer;
    if (newer.status !== "replay" && replay.isOn) return [];
    table = newer;
    begun = true;
    const known = before && continues(before, table) ? before.view.log.length : null;
    const news = known === null ? [] : table.view.log.slice(known);
    if (news.length > 0) refuse(null);
    showHeader(sitting, table);
    board.render(table, news);
    root.dataset.logged = String(table.view.log.length);
    seats.update(table, board);
    showTeams(teamChips(table, board, players));
    const worded = log.extend(table, board, known);
    // A take-back rewrites the log, and its note is all that is new.
    const rewritten = before && table.notes.length > before.notes.length ? worded.slice(-1) : [];
    tell(known === null ? rewritten : worded, table.myTurn && !before?.myTurn);
    sitting.redraw();
    if (table.rematch !== was.rematch && document.querySelector(".dialog--ending")) showEnding();
    return news;
  }

  sitting.redraw = () => {
    showBanner(replay.isOn ? null : promptFor(sitting));
    showPeople(sitting);
    find(".top__react").hidden = !canReact(sitting);
  };
  find(".top__react").onclick = () => openReactions(sitting);

  function showEnding() {
    openEnding(sitting, board, replay.open);
  }

  function settle() {
    const recent = table.view.log.slice(-4);
    // The code that a challenge ran stays in sight, so the next player is called by the banner.
    if (!table.is_over) return passOn(sitting, !recent.some(({ verb }) => verb === "challenge"));
    if (ended) return;
    ended = true;
    if (location.hash === "#replay") return void replay.open();
    sound("end");
    showEnding();
  }

  const replay = createReplay(sitting, board, (moment) => pacer.offer(moment, true));
  const pacer = createPacer({ show, animate: (...args) => board.animate?.(...args), settle });
  for (const type of ["pointerdown", "keydown"]) root.addEventListener(type, pacer.hurry, true);
  bindShortcuts(root, board.shortcuts ?? []);
  if (document.activeElement === document.body) root.focus({ preventScroll: true });

  return {
    offer: pacer.offer,
    menuItems: () =>
      menuItems(sitting, board, { log: log.copy, ending: showEnding, replay: replay.open }),
    close() {
      pacer.close();
      board.close?.();
      replay.close();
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
