/** The list of players, with what the host, or a seat's own person, can do about each seat. */

import { find, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, closeDialog, confirm, openDialog } from "./dialog.js";
import { waysIn } from "./invite.js";

/** @import { Prompt } from "./banner.js" */
/** @import { Sitting } from "./seat-context.js" */

/** @param {Sitting} sitting */
export function openPeople(sitting) {
  openDialog("people", say("table.players"), h("div", { class: "people" }));
  showPeople(sitting);
}

/**
 * Bring the list up to date, if it is open.
 * @param {Sitting} sitting
 */
export function showPeople(sitting) {
  const list = document.querySelector(".people");
  const count = sitting.company?.watching ?? 0;
  if (!list) return;
  const rows = [...sitting.table.seats.keys()].map((seat) => row(sitting, seat));
  patch(
    list,
    rows,
    count > 0 && h("p", { class: "muted" }, say("table.people.watching", { count })),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
function row(sitting, seat) {
  const { table, players, company } = sitting;
  const { bot, open, away, awaited } = table.seats[seat];
  const absent = awaited || (company !== null && !company.present.includes(seat));
  const state = away ? "away" : absent ? "absent" : "present";
  const name = open ? say("table.lobby.open_seat") : players.name(seat);
  const detail = bot && !away ? say("table.bot", { level: bot }) : say(`table.people.${state}`);
  return h(
    "div",
    { class: "person", role: "group", "aria-label": name },
    players.avatar(seat),
    h("p", null, h("bdi", null, name), !open && h("small", { class: "muted" }, detail)),
    h("div", { class: "person__tools" }, tools(sitting, seat)),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
function tools(sitting, seat) {
  const { table, device } = sitting;
  const own = device.seats.includes(seat);
  if (table.is_over || table.classroom || !(own || device.hostToken)) return [];
  const { bot, open, away } = table.seats[seat];
  /** @type {(key: string, action: () => unknown) => HTMLElement} */
  const tool = (key, action) => button(say(`table.people.${key}`), action);
  const toBot = tool("to_bot", () => handOver(sitting, seat, find("main").dataset.standIn ?? null));
  const back = tool(away ? "give_back" : "reopen", () => handOver(sitting, seat, null));
  if (open) return [toBot];
  if (bot && !away) {
    return [table.status === "waiting" ? back : tool("to_person", () => move(sitting, seat))];
  }
  return [
    away ? back : toBot,
    tool("move", () => move(sitting, seat)),
    tool(own ? "leave" : "remove", () => proposeLeaving(sitting, seat)),
  ];
}

/**
 * A request about a seat, as its own person if this device has it and otherwise as the host.
 * @param {Sitting} sitting
 * @param {number} seat
 * @param {string} route
 * @param {unknown} body
 */
function about({ device, session }, seat, route, body) {
  const token = device.tokenOf(device.seats.includes(seat) ? seat : null);
  return session.ask(`seats/${seat}/${route}`, body, { token });
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 * @param {string | null} level
 */
async function handOver(sitting, seat, level) {
  if (!(await sitting.act(() => about(sitting, seat, "bot", { level })))) closeDialog();
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
function move(sitting, seat) {
  openDialog(
    "invite",
    say("table.people.move_title"),
    h("p", null, say("table.people.move_help")),
    h(
      "div",
      { class: "invite" },
      waysIn(() => about(sitting, seat, "ticket", {})),
    ),
  );
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
export function proposeLeaving(sitting, seat) {
  const { device, players, table } = sitting;
  const own = device.seats.includes(seat);
  const kind = own ? "leave" : "remove";
  const warning = say(`table.people.${table.status === "waiting" ? "opens" : "bot_takes_over"}`);
  confirm(players.say(seat, `table.people.${kind}_title`), h("p", null, warning), {
    no: say("table.people.keep"),
    yes: say(`table.people.${kind}`),
    async action() {
      if (!(await sitting.act(() => about(sitting, seat, "leave", {}))) || !own) return;
      device.lose(seat);
      if (device.seats.length === 0) location.assign("/");
    },
  });
}

/**
 * @param {Sitting} sitting
 * @returns {Prompt | null}
 */
export function standInPrompt(sitting) {
  const { seat, seats, is_over } = sitting.table;
  if (seat === null || is_over || !seats[seat].away) return null;
  const back = () => handOver(sitting, seat, null);
  return {
    text: say("table.people.bot_has_yours"),
    buttons: button(say("table.people.take_back"), back, { kind: "main" }),
  };
}
