/** The list of players, with what the host, or a seat's own person, can do about each seat. */

import { find, h } from "../lib/dom.js";
import { loadGames } from "../lib/games.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { IS_SITE, url } from "../lib/urls.js";
import { button, closeDialog, confirm, openDialog } from "./dialog.js";
import { joinOptions } from "./invite.js";
import { needsServerNote } from "./needs-server.js";

/** @import { Prompt } from "./banner.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { TableInfo } from "./types.js" */

/** @param {SeatContext<TableInfo>} seatContext */
export function openPlayerList(seatContext) {
  openDialog("people", say("table.players"), h("div", { class: "people" }));
  updatePlayerList(seatContext);
}

/**
 * Bring the list up to date, if it is open.
 * @param {SeatContext<TableInfo>} seatContext
 */
export function updatePlayerList(seatContext) {
  const list = document.querySelector(".people");
  const count = seatContext.presence?.watching ?? 0;
  if (!list) return;
  const rows = [...seatContext.table.seats.keys()].map((seat) => row(seatContext, seat));
  patch(
    list,
    rows,
    count > 0 && h("p", { class: "muted" }, say("table.people.watching", { count })),
  );
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 */
function row(seatContext, seat) {
  const { table, players } = seatContext;
  const { open } = table.seats[seat];
  const name = open ? say("table.lobby.open_seat") : players.name(seat);
  const detail = open ? null : whereabouts(seatContext, seat);
  return h(
    "div",
    { class: "person", role: "group", "aria-label": name },
    players.avatar(seat),
    h("p", null, h("bdi", null, name), detail && h("small", { class: "muted" }, detail)),
    h("div", { class: "person__tools" }, tools(seatContext, seat)),
  );
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 * @returns {string | null} Null until a heartbeat says whether someone elsewhere is connected.
 */
function whereabouts({ table, device, presence }, seat) {
  const { bot, away, awaited, program } = table.seats[seat];
  if (away) return say("table.people.away");
  if (bot) return say("table.bot", { level: bot });
  if (awaited) return say("table.people.absent");
  if (program && (table.is_over || presence?.present.includes(seat))) return say("table.program");
  if (device.seats.includes(seat)) return say("table.people.present");
  if (presence === null) return null;
  return say(`table.people.${presence.present.includes(seat) ? "present" : "absent"}`);
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 */
function tools(seatContext, seat) {
  const { table, device } = seatContext;
  const own = device.seats.includes(seat);
  if (table.is_over || table.classroom || !(own || device.hostToken)) return [];
  const { bot, open, away } = table.seats[seat];
  /** @type {(key: string, action: () => unknown) => HTMLElement} */
  const tool = (key, action) => button(say(`table.people.${key}`), action);
  const toBot = tool("to_bot", () =>
    setBot(seatContext, seat, find("main").dataset.standIn ?? null),
  );
  const back = tool(away ? "give_back" : "reopen", () => setBot(seatContext, seat, null));
  if (open) return [tool("to_bot", () => chooseBot(seatContext, seat))];
  if (bot && !away) {
    return [
      tool("change_bot", () => chooseBot(seatContext, seat)),
      table.status === "waiting"
        ? back
        : tool("to_person", () => openMoveDialog(seatContext, seat)),
    ];
  }
  return [
    away ? back : toBot,
    tool("move", () => openMoveDialog(seatContext, seat)),
    tool(own ? "leave" : "remove", () => confirmLeaving(seatContext, seat)),
  ];
}

/**
 * The routes for a seat: with its own token if this device has it, and otherwise the host's.
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 */
function apiAbout({ device, apiFor }, seat) {
  return apiFor(device.seats.includes(seat) ? seat : null);
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 * @param {string | null} level
 */
async function setBot(seatContext, seat, level) {
  const done = await seatContext.attempt(() => apiAbout(seatContext, seat).setBot(seat, level));
  // The dialog would cover the reason for a refusal.
  if (!done) closeDialog();
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat An open one, or a bot's.
 */
async function chooseBot(seatContext, seat) {
  /** @param {string} level */
  async function pick(level) {
    openPlayerList(seatContext);
    await setBot(seatContext, seat, level);
  }
  const shown = await seatContext.attempt(async () => {
    const { games } = await loadGames();
    const levels = games.find(({ game }) => game === seatContext.table.game)?.bots ?? [];
    const buttons = levels.map((level) => button(say("table.bot", { level }), () => pick(level)));
    openDialog("levels", say("table.people.which_bot"), h("div", { class: "bot-levels" }, buttons));
  });
  if (!shown) closeDialog();
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 */
function openMoveDialog(seatContext, seat) {
  const title = seatContext.players.say(seat, "table.people.move_title");
  if (IS_SITE) return openDialog("invite", title, needsServerNote());
  openDialog(
    "invite",
    title,
    h("p", null, say("table.people.move_help")),
    h(
      "div",
      { class: "invite" },
      joinOptions(() => apiAbout(seatContext, seat).ticket(seat)),
    ),
  );
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @param {number} seat
 */
export function confirmLeaving(seatContext, seat) {
  const { device, players, table } = seatContext;
  const own = device.seats.includes(seat);
  const kind = own ? "leave" : "remove";
  const warning = say(`table.people.${table.status === "waiting" ? "opens" : "bot_takes_over"}`);
  confirm(players.say(seat, `table.people.${kind}_title`), h("p", null, warning), {
    no: say("table.people.keep"),
    yes: say(`table.people.${kind}`),
    async action() {
      const token = device.tokenOf(seat);
      const left = await seatContext.attempt(() => apiAbout(seatContext, seat).leave(seat));
      if (!left || !own) return;
      device.forget(token);
      if (device.seats.length === 0) location.assign(url("/"));
    },
  });
}

/**
 * @param {SeatContext<TableInfo>} seatContext
 * @returns {Prompt | null}
 */
export function standInPrompt(seatContext) {
  const { table, device, players } = seatContext;
  const seat = device.seats.find((one) => table.seats[one].away);
  if (seat === undefined || table.is_over) return null;
  const back = () => setBot(seatContext, seat, null);
  return {
    text: players.say(seat, "table.people.bot_has_seat"),
    buttons: button(say("table.people.take_back"), back, { kind: "main" }),
  };
}
