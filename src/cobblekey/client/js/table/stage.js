/** A game in play: keeps everything round its board in step with it. */

import { find } from "../lib/dom.js";
import { showBanner } from "./banner.js";
import { followClass } from "./classroom.js";
import { openEnding } from "./ending.js";
import { showHeader } from "./header.js";
import { createHints } from "./hints.js";
import { menuItems, promptFor } from "./menu-items.js";
import { mountBoard } from "./mount.js";
import { passOn } from "./pass-and-play.js";
import { showPeople } from "./people.js";
import { canReact, openReactions } from "./reactions.js";
import { createReplay } from "./replay.js";
import { sound } from "./sound.js";

/** @import { CreateBoard, Table } from "./board.js" */
/** @import { Sitting } from "./seat-context.js" */

/**
 * @param {HTMLElement} main
 * @param {Sitting} sitting
 * @param {ReturnType<typeof import("./notice.js").createNotice>} notice
 * @param {CreateBoard} createBoard
 */
export async function createStage(main, sitting, notice, createBoard) {
  const { session: dealer, players, table } = sitting;
  const page = { table, dealer, players, notice, before, settle };
  const { board, log, offer, close } = await mountBoard(main, createBoard, page);
  const replay = createReplay(sitting, board, (moment) => offer(moment, true));
  const hints = createHints(sitting, board);
  const leaveClass = followClass(sitting);
  let ended = false;

  /** @param {Table} shown */
  function before(shown) {
    if (shown.status !== "replay") follow(shown);
    showHeader(sitting, shown);
  }

  /** @param {Table} newer */
  function follow(newer) {
    const offered = newer.rematch !== sitting.table.rematch;
    sitting.table = newer;
    sitting.redraw();
    hints.follow();
    if (offered && document.querySelector(".dialog--ending")) showEnding();
  }

  function showEnding() {
    openEnding(sitting, board, replay.open);
  }

  /** @param {Table} shown */
  function settle({ is_over, view }) {
    // The code that a challenge ran stays in sight, so the next player is called by the banner.
    const ruled = view.log.slice(-4).some(({ verb }) => verb === "challenge");
    if (!is_over) return passOn(sitting, !ruled);
    if (ended) return;
    ended = true;
    if (location.hash === "#replay") return void replay.open();
    sound("end");
    showEnding();
  }

  sitting.redraw = () => {
    showBanner(promptFor(sitting));
    showPeople(sitting);
    find(".top__react").hidden = !canReact(sitting);
  };
  find(".top__react").onclick = () => openReactions(sitting);

  return {
    /** @type {typeof offer} */
    offer: (newer, atOnce) => (replay.isOn ? follow(newer) : offer(newer, atOnce)),
    menuItems: () =>
      menuItems(sitting, board, { log: log.copy, ending: showEnding, replay: replay.open }),
    close() {
      close();
      replay.close();
      hints.close();
      leaveClass();
    },
  };
}
