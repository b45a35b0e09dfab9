/** The table page: finds this browser's seat, then shows the lobby or the game. */

import { unconfirmedClass } from "../classes/credentials.js";
import { fill, find, h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { loadTable } from "../lib/storage.js";
import { IS_SITE, url } from "../lib/urls.js";
import { clearAnnouncements } from "./announcer.js";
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
import { code } from "./page-code.js";
import { seatToShow } from "./pass-and-play.js";
import { updatePlayerList } from "./player-list.js";
import { showReaction } from "./reactions.js";
import { joinIfRematch } from "./rematch-link.js";
import { createSeatContext } from "./seat-context.js";
import { claimSeat, ticketInAddress } from "./seat-link.js";
import { Session } from "./session.js";

/** @import { ApiError } from "../lib/api.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { SideMessage } from "./socket.js" */
/** @import { Table, TableInfo, WaitingTable } from "./types.js" */

const main = find("main");
/** @type {{close: () => void, onDeviceChange: () => void} | null} */
let current = null;
// A rematch's tokens are stored first, for the device to load.
if (!ticketInAddress()) await joinIfRematch(code);
const device = createDevice(code, () => current?.onDeviceChange());

/**
 * Show the table afresh, from the seat that `seatToShow` allows, for as long as it does.
 * @param {object} [options]
 * @param {number | null} [options.asked] The seat whose owner has just asked for their hand.
 * @param {string} [options.reason] Something to tell the player, such as why a seat has gone.
 * @param {number} [options.seenEvents] How much of the log was on show just before.
 */
function showTable({ asked = null, reason, seenEvents } = {}) {
  current?.close();
  clearAnnouncements();
  current = { close, onDeviceChange };
  const seat = seatToShow(device, asked, null);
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
  /** The turn is over, and the hand stays only until its own last move has been shown. */
  let covering = false;
  const notice = createNotice();
  const token = device.tokenOf(seat);
  const credentials = { token, covered: seat === null, others: device.seatTokens };
  const session = new Session(code, credentials, {
    onTable,
    onMessage,
    onConnection: showConnection,
    onLost,
  });

  function cover() {
    showTable({ seenEvents: screen?.seenEvents });
  }

  function onDeviceChange() {
    const allowed = seatToShow(device, asked, seatContext?.table ?? null);
    if (allowed !== seat || device.tokenOf(seat) !== token) cover();
    else seatContext?.redraw();
  }

  /**
   * @param {Table | WaitingTable} table
   * @param {boolean} own
   */
  function onTable(table, own) {
    device.sync(table);
    if (closed || covering) return;
    covering = seatToShow(device, asked, table) !== seat;
    if (covering && !own) return cover();
    // Anyone may be looking at a shared device, so nobody there is "You".
    if (device.shared) table.me = null;
    seatContext ??= createSeatContext(
      { table, device, session, askForHand: (next) => showTable({ asked: next }) },
      notice.showRefusal,
    );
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
      const seated = request.then(device.addSeat);
      joining = seated.catch(() => {});
      await seated;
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
      const onIdle = () => {
        if (covering) cover();
      };
      screen = await createGameScreen(main, inPlay, createBoard, { notice, seenEvents, onIdle });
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
    // A private table answers a wrong token with 404, so any other token is worth trying.
    const hasOthers = [device.hostToken, ...device.seatTokens].some((one) => one && one !== token);
    if ([401, 404].includes(error.status) && seatContext?.table.classroom && seat !== null) {
      location.assign(url(`/c/${seatContext.table.classroom}`));
    } else if ((error.status === 401 && token !== null) || (error.status === 404 && hasOthers)) {
      device.forget(token);
      const lostLast = seat !== null && device.seats.length === 0;
      showTable({ reason: lostLast ? say("table.people.lost") : undefined });
    } else if (error.status === 404 && IS_SITE) {
      const how = button(say("no_server.link"), url("/server"), { kind: "main" });
      showError(say("table.trouble.no_table"), say("no_server.no_table"), how);
    } else if (error.status === 404) {
      showError(say("table.trouble.no_table"), say("table.trouble.check_code", { code }));
    } else {
      showError(say("table.trouble.title"), error.message);
    }
  }

  function close() {
    closed = true;
    current = null;
    session.close();
    screen?.close();
    notice.element.remove();
    // Clear the page at once, so that no hand stays visible while the next view loads.
    fill(main);
    closeDialog();
    showBanner([]);
    showClock(null);
    showConnection(true);
  }

  session.open();
}

/**
 * @param {string} title
 * @param {string} reason
 * @param {HTMLElement} [mainButton]
 */
function showError(title, reason, mainButton) {
  document.title = title;
  for (const part of [".status", ".teams", ".banner"]) find(part).hidden = true;
  const home = button(say("table.home"), url("/"), {
    icon: "home",
    kind: mainButton ? undefined : "main",
  });
  const alert = h("div", { role: "alert" }, h("h2", null, title), h("p", null, reason));
  const avatar = symbol("avatar-bot", { class: "avatar" });
  fill(main, h("section", { class: "panel message-page" }, avatar, alert, mainButton, home));
}

/** Show the table, after taking the seat that the address offers, if any. */
async function arrive() {
  const unconfirmed = unconfirmedClass(device.seatTokens);
  if (unconfirmed) return location.replace(url(`/c/${unconfirmed}`));
  const ticket = ticketInAddress();
  // The device may be changing hands, so no hand stays up while the server answers.
  current?.close();
  showTable({ reason: ticket ? await claimSeat(code, device, ticket) : undefined });
}

setUpSoundButton();
addEventListener("hashchange", () => {
  if (ticketInAddress()) arrive();
});
// The Back button can restore the page from the browser's cache, with a hand still open.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  if (device.shared) showTable();
  else if (device.seats.length > 0 && !loadTable(code)) location.reload();
});
await arrive();
