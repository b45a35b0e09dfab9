/** The screen of a game in play: the board, with the header, banner, hints and replay in sync. */

import { find } from "../lib/dom.js";
import { showBanner } from "./banner.js";
import { watchClass } from "./classroom.js";
import { openEndScreen } from "./end-screen.js";
import { showHeader } from "./header.js";
import { createHints } from "./hints.js";
import { menuItems, promptsFor } from "./menu-items.js";
import { mountBoard } from "./mount.js";
import { createCover } from "./pass-and-play.js";
import { updatePlayerList } from "./player-list.js";
import { canReact, openReactions } from "./reactions.js";
import { createReplay } from "./replay.js";
import { sound } from "./sound.js";
import { syncTimerHold } from "./timer-hold.js";

/** @import { CreateBoard } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { Table } from "./types.js" */

/**
 * @param {HTMLElement} main
 * @param {SeatContext} seatContext
 * @param {CreateBoard} createBoard
 * @param {object} options
 * @param {ReturnType<typeof import("./notice.js").createNotice>} options.notice
 * @param {number} [options.seenEvents] The log from here on is news to the player.
 * @param {() => void} options.onIdle Called once the newest table is shown. It may close the screen.
 */
export async function createGameScreen(main, seatContext, createBoard, options) {
  const { session: backend, players, table } = seatContext;
  const { notice, seenEvents } = options;
  const cover = createCover(seatContext);
  /** The newest table, which may still be in the queue. */
  let newest = table;
  let reading = false;
  let idle = false;
  let closed = false;
  const page = { table, backend, players, notice, seenEvents, beforeRender, onIdle, onReading };
  const { board, log, enqueue, close } = await mountBoard(main, createBoard, page);
  const replay = createReplay(seatContext, board, (replayed) => enqueue(replayed, true));
  const hints = createHints(seatContext, board);
  watchClass(seatContext);
  let ended = false;

  /** @param {Table} shown */
  function beforeRender(shown) {
    if (shown.status !== "replay") sync(shown);
    showHeader(seatContext, shown);
  }

  /** @param {Table} newer */
  function sync(newer) {
    const rematchChanged = newer.rematch !== seatContext.table.rematch;
    seatContext.table = newer;
    seatContext.redraw();
    hints.sync();
    if (rematchChanged && document.querySelector(".dialog--ending")) showEndScreen();
  }

  function showEndScreen() {
    openEndScreen(seatContext, board, replay.open);
  }

  /** @param {boolean} nowReading */
  function onReading(nowReading) {
    if (closed || reading === nowReading) return;
    reading = nowReading;
    syncTimerHold(seatContext, newest, reading);
    if (reading) cover.close();
    else if (idle) showNextStep();
  }

  function onIdle() {
    idle = true;
    options.onIdle();
    if (!closed && !reading) showNextStep();
  }

  /** Call the next player, or end the game, once nothing is left to watch or read. */
  function showNextStep() {
    if (!seatContext.table.is_over) return cover.open();
    if (ended) return;
    ended = true;
    if (location.hash === "#replay") {
      replay.open();
      return;
    }
    sound("end");
    showEndScreen();
  }

  seatContext.redraw = () => {
    showBanner(promptsFor(seatContext));
    updatePlayerList(seatContext);
    cover.closeIfStale();
    find(".top__react").hidden = !canReact(seatContext);
  };
  find(".top__react").onclick = () => openReactions(seatContext);

  return {
    /** @type {typeof enqueue} */
    enqueue(newer, atOnce) {
      newest = newer;
      syncTimerHold(seatContext, newest, reading);
      if (replay.isOn) return sync(newer);
      idle = false;
      enqueue(newer, atOnce);
    },
    get seenEvents() {
      return seatContext.table.view.log.length;
    },
    menuItems: () =>
      menuItems(seatContext, board, {
        log: log.copy,
        endScreen: showEndScreen,
        replay: replay.open,
      }),
    close() {
      closed = true;
      close();
      replay.close();
      hints.close();
    },
  };
}
