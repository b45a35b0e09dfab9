/** The table page: finds this browser's seat, then shows the lobby or the game. */

import { fill, find, h, symbol } from "../lib/dom.js";
import { forgetTable, recallTable, rememberTable } from "../lib/memory.js";
import { say } from "../lib/words.js";
import { button, closeDialog } from "./dialog.js";
import { showHeader, showLink } from "./header.js";
import { createLobby } from "./lobby.js";
import { openMenu, setUpSoundButton } from "./menu.js";
import { createPlayers } from "./players.js";
import { Session } from "./session.js";
import { createStage, loadBoard } from "./stage.js";

/** @import { ApiError } from "../lib/api.js" */
/** @import { Table } from "./board.js" */

const main = find("main");
const code = (main.dataset.code ?? "").replace(/[\s-]/g, "");

/**
 * Show the table as one seat sees it, until another takes over the page.
 * @param {string | null} token Null for a spectator.
 */
function sitWith(token) {
  /** @type {ReturnType<typeof createLobby> | null} */
  let lobby = null;
  /** @type {Awaited<ReturnType<typeof createStage>> | null} */
  let stage = null;
  /**
   * The tables that have come while the board loads.
   * @type {Table[]}
   */
  const early = [];
  /** @type {Promise<unknown>} */
  let joining = Promise.resolve();
  let left = false;
  const session = new Session(code, token, { onTable, onLink: showLink, onLost });

  /**
   * @param {Table} table
   * @param {boolean} own
   */
  function onTable(table, own) {
    find(".top__menu").onclick = () => openMenu(table, stage?.menuItems() ?? []);
    if (stage) stage.offer(table, own);
    else if (table.status === "waiting") wait(table);
    else if (early.push(table) === 1) begin(table);
  }

  /** @param {Table} table */
  function wait(table) {
    showHeader(
      table,
      createPlayers(() => table),
    );
    if (lobby) return lobby.update(table);
    lobby = createLobby(table, session, async (request) => {
      joining = request.catch(() => {});
      const joined = await request;
      const tokens = table.seats.map((_, seat) => (seat === joined.seat ? joined.token : null));
      rememberTable(code, { game: table.game, tokens });
      leave();
      sitWith(joined.token);
    });
    fill(main, lobby.element);
  }

  /** @param {Table} table */
  async function begin(table) {
    try {
      const createBoard = await loadBoard(table.game);
      // Taking the last seat starts the game, and the link may say so before the token has come.
      await joining;
      if (left) return;
      stage = await createStage(main, table, session, createBoard);
      for (const later of early.splice(0).slice(1)) stage.offer(later, false);
    } catch (error) {
      const again = button(say("table.trouble.again"), () => location.reload(), { kind: "main" });
      showTrouble(say("table.trouble.title"), say("table.trouble.no_board"), again);
      throw error;
    }
  }

  /** @param {ApiError} error */
  function onLost(error) {
    leave();
    if (error.status === 401 && token !== null) {
      forgetTable(code);
      sitWith(null);
    } else if (error.status === 404) {
      showTrouble(say("table.trouble.no_table"), say("table.trouble.check_code", { code }));
    } else {
      showTrouble(say("table.trouble.title"), error.message);
    }
  }

  function leave() {
    left = true;
    session.close();
    stage?.close();
    closeDialog();
    showLink(true);
  }

  session.open();
}

/**
 * @param {string} title
 * @param {string} reason
 * @param {HTMLElement} [remedy]
 */
function showTrouble(title, reason, remedy) {
  document.title = title;
  for (const part of [".status", ".teams", ".banner"]) find(part).hidden = true;
  const home = button(say("table.home"), "/", { icon: "home", kind: remedy ? undefined : "main" });
  const words = h("div", { role: "alert" }, h("h2", null, title), h("p", null, reason));
  const face = symbol("avatar-bot", { class: "avatar" });
  fill(main, h("section", { class: "panel trouble" }, face, words, remedy, home));
}

setUpSoundButton();
sitWith(recallTable(code)?.tokens.find(Boolean) ?? null);
