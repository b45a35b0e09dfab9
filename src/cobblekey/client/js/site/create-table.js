/** Making a table and going to it, for every page that can. */

import { ApiError, randomKey, request } from "../lib/api.js";
import { canSay, say } from "../lib/i18n.js";
import { loadNickname, saveNickname, saveTable } from "../lib/storage.js";

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {"flag" | "number" | "choice" | "seat" | "picks"} kind
 * @property {any} default
 * @property {string[]} choices
 * @property {number} highest
 */

/** @typedef {{game: string, players: number[], options: Option[]}} Game */
/** @typedef {{games: Game[], bots: string[]}} Offer */
/** @typedef {{name?: string, bot?: string, shared?: boolean}} Seat */
/** @typedef {{game: string, seats: Seat[], options: Record<string, unknown>}} Order */

/** @type {Offer | undefined} */
let offered;
/** The last table asked for. Asking for it again repeats the key, and so gets the same table. */
let asked = { order: "", key: "" };

// The Back button can bring this page back as it was left. Its next table is a new one.
addEventListener("pageshow", (event) => {
  if (event.persisted) asked = { order: "", key: "" };
});

/** @returns {Promise<Offer>} The games and bots that this server has. */
export async function offer() {
  offered ??= /** @type {Offer} */ (await request("GET", "/api/games"));
  return offered;
}

/** @param {Offer} offer */
export function usualBot({ bots }) {
  return bots.includes("easy") ? "easy" : "greedy";
}

/** @param {string} level */
export function botName(level) {
  return canSay(`bot.${level}`) ? say(`bot.${level}`) : level;
}

/** @returns {Seat} The seat of the person at this browser. */
export function mySeat() {
  return { name: loadNickname().trim() || say("site.guest") };
}

/** @param {HTMLInputElement} field Shows the nickname, and remembers every change to it. */
export function keepNickname(field) {
  field.value ||= loadNickname();
  const keep = () => saveNickname(field.value.trim());
  field.oninput = keep;
  // Something may have been typed while the scripts were loading.
  if (field.value !== loadNickname()) keep();
}

/** @param {Order} body */
export async function startTable(body) {
  const order = JSON.stringify(body);
  if (order !== asked.order) asked = { order, key: randomKey() };
  const made = await request("POST", "/api/tables", { body, idempotencyKey: asked.key });
  saveTable(made.code, { game: body.game, tokens: made.tokens, hostToken: made.host_token });
  location.assign(`/t/${made.code}`);
}

/**
 * Do some work, and if the server refuses it, say why in `problem`.
 * @param {HTMLElement} problem
 * @param {() => Promise<void>} work
 */
export async function attempt(problem, work) {
  problem.textContent = "";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem.textContent = error.message;
  }
}
