/** The table page: finds this browser's seat, then shows the lobby or the game. */

import { ApiError, newKey, request } from "../lib/api.js";
import { fill, find, h, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { recallName } from "../lib/storage.js";
import { showBanner } from "./banner.js";
import { showClock } from "./clock.js";
import { createDevice } from "./device.js";
import { button, closeDialog } from "./dialog.js";
import { showCompany, showHeader, showLink } from "./header.js";
import { createLobby } from "./lobby.js";
import { openMenu, setUpSoundButton } from "./menu.js";
import { loadBoard } from "./mount.js";
import { createNotice } from "./notice.js";
import { showPeople } from "./people.js";
import { showReaction } from "./reactions.js";
import { createSitting } from "./seat-context.js";
import { Session } from "./session.js";
import { createStage } from "./stage.js";

/** @import { Table } from "./board.js" */
/** @import { Sitting } from "./seat-context.js" */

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
function sitAt(seat, reason) {
  /** @type {ReturnType<typeof createLobby> | null} */
  let lobby = null;
  /** @type {Awaited<ReturnType<typeof createStage>> | null} */
  let stage = null;
  /** @type {Sitting | null} */
  let sitting = null;
  /**
   * The tables that have come while the board loads.
   * @type {Table[]}
   */
  const early = [];
  /** @type {Promise<unknown>} */
  let joining = Promise.resolve();
  let left = false;
  const notice = createNotice();
  const token = device.tokenOf(seat);
  const session = new Session(code, token, { onTable, onMessage, onLink: showLink, onLost });

  /**
   * @param {Table} table
   * @param {boolean} own
   */
  function onTable(table, own) {
    device.follow(table);
    sitting ??= createSitting({ table, device, session, sitAs }, notice.refuse);
    find(".top__menu").onclick = () => openMenu(table, stage?.menuItems() ?? []);
    if (stage) stage.offer(table, own);
    else if (table.status === "waiting") wait(sitting, table);
    else if (early.push(table) === 1) begin(sitting, table);
  }

  /** @param {any} message */
  function onMessage(message) {
    if (!sitting) return;
    if (message.type === "reaction") return showReaction(sitting.players, message);
    sitting.company = message;
    showCompany(sitting);
    showPeople(sitting);
  }

  /**
   * @param {Sitting} sitting
   * @param {Table} table
   */
  function wait(sitting, table) {
    sitting.table = table;
    showHeader(sitting);
    showPeople(sitting);
    if (lobby) return lobby.update();
    lobby = createLobby(sitting, async (request) => {
      joining = request.catch(() => {});
      const joined = await request;
      device.gain(joined);
      sitAs(joined.seat);
    });
    fill(main, lobby.element);
    if (reason) notice.refuse(reason);
  }

  /**
   * @param {Sitting} sitting
   * @param {Table} table
   */
  async function begin(sitting, table) {
    try {
      const createBoard = await loadBoard(table.game);
      // Taking the last seat starts the game, and the link may say so before the token has come.
      await joining;
      if (left) return;
      if (lobby) closeDialog();
      sitting.table = table;
      stage = await createStage(main, sitting, notice, createBoard);
      if (left) return stage.close();
      stage.offer(table, true);
      for (const later of early.splice(0).slice(1)) stage.offer(later, false);
      if (reason && !lobby) notice.refuse(reason);
    } catch (error) {
      if (left) return;
      const again = button(say("table.trouble.again"), () => location.reload(), { kind: "main" });
      showTrouble(say("table.trouble.title"), say("table.trouble.no_board"), again);
      throw error;
    }
  }

  /** @param {ApiError} error */
  function onLost(error) {
    leave();
    if (error.status === 401 && token !== null) {
      device.lose(seat);
      sitAt(firstSeat(), seat === null ? undefined : say("table.people.lost"));
    } else if (error.status === 404 && sitting?.table.classroom && seat !== null) {
      location.assign(`/c/${sitting.table.classroom}`);
    } else if (error.status === 404) {
      showTrouble(say("table.trouble.no_table"), say("table.trouble.check_code", { code }));
    } else {
      showTrouble(say("table.trouble.title"), error.message);
    }
  }

  /** @param {number | null} next */
  function sitAs(next) {
    leave();
    sitAt(next);
  }

  function leave() {
    left = true;
    session.close();
    stage?.close();
    notice.element.remove();
    // The hand goes now, however long the next view takes to come.
    fill(main);
    closeDialog();
    showBanner(null);
    showClock(null);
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

/** Take the seat that a link's ticket is for. It gives the reason if that cannot be done. */
async function useTicket() {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("seat");
  if (!ticket) return;
  const path = `/api/tables/${encodeURIComponent(code)}`;
  const body = { ticket, name: recallName().trim() || say("site.guest") };
  try {
    const given = await request("POST", `${path}/claim`, { body, idempotencyKey: newKey() });
    device.gain(given);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.passing) return error.message;
    history.replaceState(null, "", location.pathname);
    return device.seats.length > 0 ? undefined : error.message;
  }
  history.replaceState(null, "", location.pathname);
}

setUpSoundButton();
const trouble = await useTicket();
sitAt(firstSeat(), trouble);
