/** "My games": the unfinished tables that this browser has sat at, and the last few finished. */

import { ApiError, request } from "../lib/api.js";
import { fill, find, h, icon, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { loadTables, readStored, removeTable, writeStored } from "../lib/storage.js";
import { url } from "../lib/urls.js";

/** @import { TableBody } from "../lib/schema.js" */
/** @import { StoredTable } from "../lib/storage.js" */

// Fetching a table makes the server load it, so finished ones are noted and not fetched again.
const MAX_SHOWN = 12;
const MAX_FINISHED = 3;

export async function listMyGames() {
  const section = find("#my-games");
  const known = readStored("finished");
  const finished = new Set(Array.isArray(known) ? known : []);
  const items = [];
  for (const stored of loadTables()) {
    if (items.length === MAX_SHOWN) break;
    if (finished.has(stored.code)) continue;
    const table = await fetchTable(stored);
    if (table?.status === "over") finished.add(stored.code);
    else if (table) items.push(item(stored, table));
  }
  const codes = loadTables().map((table) => table.code);
  writeStored(
    "finished",
    codes.filter((code) => finished.has(code)),
  );
  const over = loadTables().filter(({ code, game }) => game && finished.has(code));
  for (const one of over.slice(0, MAX_FINISHED)) {
    items.push(item(one, { game: one.game, status: "over", seats: [], to_move: null }));
  }
  fill(find("ul", section), items);
  section.hidden = items.length === 0;
}

/** @param {StoredTable} stored */
async function fetchTable({ code, tokens, hostToken }) {
  const token = tokens.find(Boolean) ?? hostToken;
  try {
    return await request("GET", "/api/tables/{code}", {
      params: { code },
      query: { legal: false },
      token,
    });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) removeTable(code);
    return null;
  }
}

/**
 * @param {StoredTable} stored
 * @param {Pick<TableBody, "game" | "status" | "seats" | "to_move">} table
 */
function item({ code, tokens }, table) {
  const yours =
    table.status === "playing" && table.to_move !== null && Boolean(tokens[table.to_move]);
  const faces = table.seats.map(
    ({ bot, open }, seat) => !open && symbol(bot ? "avatar-bot" : `avatar-${seat + 1}`),
  );
  const status = say(`site.my_games.${yours ? "yours" : table.status}`);
  return h(
    "li",
    null,
    h(
      "a",
      {
        class: ["resume panel", yours && "resume--yours"],
        href: url(`/t/${encodeURIComponent(code)}`),
      },
      h("strong", null, say(`game.${table.game}`)),
      h("small", null, `${status} · ${say("site.my_games.table", { code })}`),
      h("span", { class: "resume__faces" }, faces),
      icon("next"),
    ),
  );
}
