/** "My games": the unfinished tables that this browser has sat at, and the last few finished. */

import { ApiError, request } from "../lib/api.js";
import { fill, find, h, icon, symbol } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { loadTables, readStored, removeTable, writeStored } from "../lib/storage.js";

/** @typedef {import("../lib/storage.js").StoredTable} StoredTable */

// Asking about a table makes the server load it, so old ones are left asleep.
const MAX_SHOWN = 12;
const MAX_FINISHED = 3;

export async function listMyGames() {
  const section = find("#mine");
  const known = readStored("finished");
  const finished = new Set(Array.isArray(known) ? known : []);
  const items = [];
  for (const remembered of loadTables()) {
    if (items.length === MAX_SHOWN) break;
    if (finished.has(remembered.code)) continue;
    const table = await lookUp(remembered);
    if (table?.status === "over") finished.add(remembered.code);
    else if (table) items.push(item(remembered, table));
  }
  const codes = loadTables().map((table) => table.code);
  writeStored(
    "finished",
    codes.filter((code) => finished.has(code)),
  );
  const over = loadTables().filter(({ code, game }) => game && finished.has(code));
  for (const one of over.slice(0, MAX_FINISHED)) {
    items.push(item(one, { game: one.game, status: "over", seats: [] }));
  }
  fill(find("ul", section), items);
  section.hidden = items.length === 0;
}

/** @param {StoredTable} remembered */
async function lookUp({ code, tokens, hostToken }) {
  const token = tokens.find(Boolean) ?? hostToken;
  try {
    return await request("GET", `/api/tables/${encodeURIComponent(code)}?legal=0`, { token });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.status === 404) removeTable(code);
    return null;
  }
}

/**
 * @param {StoredTable} remembered
 * @param {any} table
 */
function item({ code, tokens }, table) {
  const yours = table.status === "playing" && Boolean(tokens[table.to_move]);
  /** @type {{bot: string | null, open: boolean}[]} */
  const seats = table.seats;
  const faces = seats.map(
    ({ bot, open }, seat) => !open && symbol(bot ? "avatar-bot" : `avatar-${seat + 1}`),
  );
  return h(
    "li",
    null,
    h(
      "a",
      { class: ["resume panel", yours && "resume--yours"], href: `/t/${encodeURIComponent(code)}` },
      h("strong", null, say(`game.${table.game}`)),
      h(
        "small",
        null,
        `${say(`site.mine.${yours ? "yours" : table.status}`)} · ${say("site.mine.table", { code })}`,
      ),
      h("span", { class: "resume__faces" }, faces),
      icon("next"),
    ),
  );
}
