/** "My games": the unfinished tables that this browser has sat at, and the last few finished. */

import { classAuth } from "../classes/credentials.js";
import { ApiError, request } from "../lib/api.js";
import { find, h, icon, symbol } from "../lib/dom.js";
import { formatDate, formatList, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { seatNames } from "../lib/seat-names.js";
import { loadTables, readStored, removeTable, writeStored } from "../lib/storage.js";
import { url } from "../lib/urls.js";

/** @import { TableBody } from "../lib/schema.js" */
/** @import { StoredTable } from "../lib/storage.js" */

const MAX_UNFINISHED = 12;
const MAX_FINISHED = 3;
/** How many are shown until all are asked for. */
const FIRST_SHOWN = 3;

/**
 * The list is drawn from storage at once, so that the page below does not move as the tables come.
 * Fetching a table makes the server load it, so finished ones are stored and not fetched again.
 */
export async function listMyGames() {
  const section = find("#my-games");
  const more = find(".my-games__more", section);
  const finished = loadFinished();
  const seats = loadSeats();
  /** @type {Map<string, TableBody | null>} Null if it could not be fetched. */
  const fetched = new Map();
  let showingAll = false;

  function listed() {
    const all = loadTables().filter(({ code }) => fetched.get(code) !== null);
    const unfinished = all.filter(({ code }) => !finished.has(code));
    const over = all.filter(({ code }) => finished.has(code));
    return [...unfinished.slice(0, MAX_UNFINISHED), ...over.slice(0, MAX_FINISHED)];
  }

  function draw() {
    // A seat claimed from a link is stored before its game is known.
    const items = listed().flatMap((stored) => {
      const table = fetched.get(stored.code);
      const game = table?.game ?? stored.game;
      const status = finished.has(stored.code) ? "over" : statusOf(stored, table);
      return game ? item({ ...stored, game }, status, seats.get(stored.code) ?? []) : [];
    });
    patch(find("ul", section), showingAll ? items : items.slice(0, FIRST_SHOWN));
    section.hidden = items.length === 0;
    more.hidden = showingAll || items.length <= FIRST_SHOWN;
    more.textContent = say("site.my_games.all", { count: items.length });
  }

  more.onclick = () => {
    showingAll = true;
    draw();
    section.querySelectorAll("a")[FIRST_SHOWN]?.focus();
  };

  const nextToFetch = () =>
    listed().find(({ code }) => !fetched.has(code) && !(finished.has(code) && seats.has(code)));

  draw();
  for (let stored = nextToFetch(); stored; stored = nextToFetch()) {
    const table = await fetchTable(stored);
    fetched.set(stored.code, table);
    if (table) seats.set(stored.code, table.seats);
    if (table?.status === "over") finished.add(stored.code);
    draw();
  }
  const stillFinished = loadTables().filter(({ code }) => finished.has(code));
  writeStored(
    "finished",
    stillFinished.map(({ code }) => code),
  );
  writeStored("seats", Object.fromEntries(listed().map(({ code }) => [code, seats.get(code)])));
}

/** @returns {Set<string>} Codes. */
function loadFinished() {
  const codes = readStored("finished");
  return new Set(Array.isArray(codes) ? codes : []);
}

/** @returns {Map<string, TableBody["seats"]>} Each table's seats as last fetched, by its code. */
function loadSeats() {
  const entries = Object.entries(readStored("seats") ?? {});
  return new Map(entries.filter(([, seats]) => Array.isArray(seats)));
}

/** @param {StoredTable} stored */
async function fetchTable({ code, tokens, hostToken }) {
  const token = tokens.find(Boolean) ?? hostToken;
  try {
    const table = await request("GET", "/api/tables/{code}", {
      params: { code },
      query: { legal: false },
      token,
    });
    // An older version kept the seats of every pupil who had used this browser.
    const { classroom } = table;
    if (!classroom || !tokens.some(Boolean) || token === classAuth("pupil", classroom).token)
      return table;
    removeTable(code);
    return null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) removeTable(code);
    return null;
  }
}

/**
 * @param {StoredTable} stored
 * @param {TableBody | null | undefined} table
 */
function statusOf({ tokens }, table) {
  if (!table) return null;
  if (table.status !== "playing" || table.paused || table.to_move === null) return table.status;
  const deciding = table.answering.length > 0 ? table.answering : [table.to_move];
  return deciding.some((seat) => tokens[seat] && !table.seats[seat].bot) ? "yours" : "playing";
}

/**
 * @param {StoredTable} stored
 * @param {ReturnType<typeof statusOf>} status
 * @param {TableBody["seats"]} seats
 */
function item({ code, game, at }, status, seats) {
  const faces = seats.map(
    ({ bot, open }, seat) => !open && symbol(bot ? "avatar-bot" : `avatar-${seat + 1}`),
  );
  const names = seatNames(seats).filter((_, seat) => !seats[seat].open);
  const facts = [
    status && say(`site.my_games.${status}`),
    Number.isFinite(at) && formatDate(at),
    say("site.my_games.table", { code }),
  ];
  return h(
    "li",
    { "data-key": code },
    h(
      "a",
      {
        class: ["resume panel", status === "yours" && "resume--yours"],
        href: url(`/t/${encodeURIComponent(code)}`),
      },
      h("strong", null, say(`game.${game}`)),
      h("bdi", { class: "resume__names" }, formatList(names)),
      h("small", null, facts.filter(Boolean).join(" · ")),
      h("span", { class: "resume__faces" }, faces),
      icon("next"),
    ),
  );
}
