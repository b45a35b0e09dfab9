/** The screen of a game in play: the board, with the header, banner, hints and replay in sync. */

import { find } from "../lib/dom.js";
import { showBanner } from "./banner.js";
import { watchClass } from "./classroom.js";
import { openEndScreen } from "./end-screen.js";
import { showHeader } from "./header.js";
import { createHints } from "./hints.js";
import { menuItems, promptFor } from "./menu-items.js";
import { mountBoard } from "./mount.js";
import { passDevice } from "./pass-and-play.js";
import { updatePlayerList } from "./player-list.js";
import { canReact, openReactions } from "./reactions.js";
import { createReplay } from "./replay.js";
import { sound } from "./sound.js";

/** @import { CreateBoard } from "./board.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { Table } from "./types.js" */

/**
 * @param {HTMLElement} main
 * @param {SeatContext} seatContext
 * @param {ReturnType<typeof import("./notice.js").createNotice>} notice
 * @param {CreateBoard} createBoard
 */
export async function createGameScreen(main, seatContext, notice, createBoard) {
  const { session: backend, players, table } = seatContext;
  const page = { table, backend, players, notice, beforeRender, onIdle };
  const { board, log, enqueue, close } = await mountBoard(main, createBoard, page);
  const replay = createReplay(seatContext, board, (replayed) => enqueue(replayed, true));
  const hints = createHints(seatContext, board);
  const stopWatchingClass = watchClass(seatContext);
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

  /** @param {Table} shown */
  function onIdle({ is_over, view }) {
    // A challenge's trace must stay visible, so the banner calls the next player, not the cover.
    const justChallenged = view.log.slice(-4).some(({ verb }) => verb === "challenge");
    if (!is_over) return passDevice(seatContext, !justChallenged);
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
    showBanner(promptFor(seatContext));
    updatePlayerList(seatContext);
    find(".top__react").hidden = !canReact(seatContext);
  };
  find(".top__react").onclick = () => openReactions(seatContext);

  return {
    /** @type {typeof enqueue} */
    enqueue: (newer, atOnce) => (replay.isOn ? sync(newer) : enqueue(newer, atOnce)),
    menuItems: () =>
      menuItems(seatContext, board, {
        log: log.copy,
        endScreen: showEndScreen,
        replay: replay.open,
      }),
    close() {
      close();
      replay.close();
      hints.close();
      stopWatchingClass();
    },
  };
}
