/** Creating a table and going to it, for every page that can. */

import { randomKey, request } from "../lib/api.js";
import { canSay, say } from "../lib/i18n.js";
import { loadNickname, requireStorage, saveNickname, saveTable } from "../lib/storage.js";
import { url } from "../lib/urls.js";

/** @import { NewSeat, NewTable } from "../lib/schema.js" */

/** A repeat of the last request reuses its idempotency key, so a double click makes one table. */
let lastRequest = { json: "", key: "" };

// The Back button can restore this page from the browser's cache. Its next table is a new one.
addEventListener("pageshow", (event) => {
  if (event.persisted) lastRequest = { json: "", key: "" };
});

/** @param {string[]} levels */
export function defaultBot(levels) {
  return levels.includes("easy") ? "easy" : "greedy";
}

/** @param {string} level */
export function botName(level) {
  return canSay(`bot.${level}`) ? say(`bot.${level}`) : level;
}

/** @returns {NewSeat} The seat of the person at this browser. */
export function mySeat() {
  return { name: loadNickname().trim() || say("site.guest") };
}

/** @param {HTMLInputElement} field Shows the nickname, and saves every change to it. */
export function bindNickname(field) {
  field.value ||= loadNickname();
  const save = () => saveNickname(field.value.trim());
  field.oninput = save;
  // Something may have been typed while the scripts were loading.
  if (field.value !== loadNickname()) save();
}

/** @param {NewTable} body */
export async function startTable(body) {
  requireStorage();
  const json = JSON.stringify(body);
  if (json !== lastRequest.json) lastRequest = { json, key: randomKey() };
  const table = await request("POST", "/api/tables", { body, idempotencyKey: lastRequest.key });
  saveTable(table.code, { game: body.game, tokens: table.tokens, hostToken: table.host_token });
  location.assign(url(`/t/${table.code}`));
}

/**
 * A short game with the easiest cards, which a newcomer can win.
 * @param {NewTable["options"]} [options]
 */
export function startQuickGame(options) {
  return startTable({
    game: "cobble",
    seats: [mySeat(), { bot: "beginner" }],
    options: { level: 1, rounds: 6, ...options },
  });
}
