/** The table page: finds this browser's seat, then shows the lobby or the game. */

import { ApiError } from "../lib/api.js";
import { fill, find, h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { loadNickname } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { showBanner } from "./banner.js";
import { showClock } from "./clock.js";
import { createDevice } from "./device.js";
import { button, closeDialog } from "./dialog.js";
import { createGameScreen } from "./game-screen.js";
import { showConnection, showHeader, showPresence } from "./header.js";
import { createLobby } from "./lobby.js";
import { openMenu, setUpSoundButton } from "./menu.js";
import { loadBoard } from "./mount.js";
import { createNotice } from "./notice.js";
import { updatePlayerList } from "./player-list.js";
import { showReaction } from "./reactions.js";
import { createSeatContext } from "./seat-context.js";
import { Session } from "./session.js";
import { tableApi } from "./table-api.js";

/** @import { SeatContext } from "./seat-context.js" */
/** @import { SideMessage } from "./socket.js" */
/** @import { Table, TableInfo, WaitingTable } from "./types.js" */

const main = find("main");
const code = (main.dataset.code ?? "").replace(/[\s-]/g, "");
const device = createDevice(code);

/** A shared device starts with every hand hidden. */
const firstSeat = () => (device.shared ? null : (device.seats[0] ?? null));

/**
 * Show the table as one seat sees it, until another takes over the page.
 * @param {number | null} seat Null shows no hand.
 * @param {string} [reason] Why the page is not at the seat that was expected.
 */
function showSeat(seat, reason) {
  /** @type {ReturnType<typeof createLobby> | null} */
  let lobby = null;
  /** @type {Awaited<ReturnType<typeof createGameScreen>> | null} */
  let screen = null;
  /** @type {SeatContext<TableInfo> | null} */
  let seatContext = null;
  /**
   * The tables that have come while the board loads.
   * @type {Table[]}
   */
  const buffered = [];
  /** @type {Promise<unknown>} */
  let joining = Promise.resolve();
  let closed = false;
  const notice = createNotice();
  const token = device.tokenOf(seat);
  const session = new Session(code, token, {
    onTable,
    onMessage,
    onConnection: showConnection,
    onLost,
  });

  /**
   * @param {Table | WaitingTable} table
   * @param {boolean} own
   */
  function onTable(table, own) {
    device.sync(table);
    seatContext ??= createSeatContext({ table, device, session, switchSeat }, notice.showRefusal);
    find(".top__menu").onclick = () => openMenu(table, screen?.menuItems() ?? []);
    if (table.view === null) showLobby(seatContext, table);
    else if (screen) screen.enqueue(table, own);
    else {
      buffered.push(table);
      if (buffered.length === 1) showGame(seatContext, table);
    }
  }

  /** @param {SideMessage} message */
  function onMessage(message) {
    if (!seatContext) return;
    if (message.type === "reaction") return showReaction(seatContext.players, message);
    seatContext.presence = message;
    showPresence(seatContext);
    updatePlayerList(seatContext);
  }

  /**
   * @param {SeatContext<TableInfo>} seatContext
   * @param {WaitingTable} table
   */
  function showLobby(seatContext, table) {
    seatContext.table = table;
    showHeader(seatContext);
    updatePlayerList(seatContext);
    if (lobby) return lobby.update();
    lobby = createLobby(seatContext, async (request) => {
      joining = request.catch(() => {});
      const joined = await request;
      device.claimSeat(joined);
      switchSeat(joined.seat);
    });
    fill(main, lobby.element);
    if (reason) notice.showRefusal(reason);
  }

  /**
   * @param {SeatContext<TableInfo>} seatContext
   * @param {Table} table
   */
  async function showGame(seatContext, table) {
    try {
      const { createBoard } = await loadBoard(table.game);
      // Taking the last seat starts the game, which the socket may report before the token comes.
      await joining;
      if (closed) return;
      if (lobby) closeDialog();
      const inPlay = Object.assign(seatContext, { table });
      screen = await createGameScreen(main, inPlay, notice, createBoard);
      if (closed) return screen.close();
      screen.enqueue(table, true);
      for (const later of buffered.splice(0).slice(1)) screen.enqueue(later, false);
      if (reason && !lobby) notice.showRefusal(reason);
    } catch (error) {
      if (closed) return;
      const again = button(say("table.trouble.again"), () => location.reload(), { kind: "main" });
      showError(say("table.trouble.title"), say("table.trouble.no_board"), again);
      throw error;
    }
  }

  /** @param {ApiError} error */
  function onLost(error) {
    close();
    if (error.status === 401 && token !== null) {
      device.forgetSeat(seat);
      showSeat(firstSeat(), seat === null ? undefined : say("table.people.lost"));
    } else if (error.status === 404 && seatContext?.table.classroom && seat !== null) {
      location.assign(url(`/c/${seatContext.table.classroom}`));
    } else if (error.status === 404) {
      showError(say("table.trouble.no_table"), say("table.trouble.check_code", { code }));
    } else {
      showError(say("table.trouble.title"), error.message);
    }
  }

  /** @param {number | null} next */
  function switchSeat(next) {
    close();
    showSeat(next);
  }

  function close() {
    closed = true;
    session.close();
    screen?.close();
    notice.element.remove();
    // Clear the page at once, so that no hand stays visible while the next view loads.
    fill(main);
    closeDialog();
    showBanner(null);
    showClock(null);
    showConnection(true);
  }

  session.open();
}

/**
 * @param {string} title
 * @param {string} reason
 * @param {HTMLElement} [retryButton]
 */
function showError(title, reason, retryButton) {
  document.title = title;
  for (const part of [".status", ".teams", ".banner"]) find(part).hidden = true;
  const home = button(say("table.home"), url("/"), {
    icon: "home",
    kind: retryButton ? undefined : "main",
  });
  const alert = h("div", { role: "alert" }, h("h2", null, title), h("p", null, reason));
  const avatar = symbol("avatar-bot", { class: "avatar" });
  fill(main, h("section", { class: "panel message-page" }, avatar, alert, retryButton, home));
}

/** Claim the seat that the address's `#seat=` ticket is for. Returns the reason if that fails. */
async function claimFromTicket() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!ticket) return;
  const body = { ticket, name: loadNickname().trim() || say("site.guest") };
  try {
    const claimed = await tableApi(code, null).claim(body);
    device.claimSeat(claimed);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.transient) return error.message;
    history.replaceState(null, "", location.pathname);
    return device.seats.length > 0 ? undefined : error.message;
  }
  history.replaceState(null, "", location.pathname);
}

setUpSoundButton();
const ticketError = await claimFromTicket();
showSeat(firstSeat(), ticketError);
