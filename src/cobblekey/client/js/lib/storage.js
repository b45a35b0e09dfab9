/**
 * JSON values in local storage. Where that is blocked or full they go to session storage, which
 * lasts as long as the tab, and failing that to memory, which lasts as long as the page.
 */

import { ApiError } from "./api.js";
import { say } from "./i18n.js";

const PREFIX = "cobblekey.";
const MAX_TABLES = 100;
/** @type {Area[]} */
const AREAS = ["localStorage", "sessionStorage"];

/** @type {Map<string, unknown>} */
const memory = new Map();
/** @type {Set<(cause: "full" | "blocked") => void>} */
const unsavedListeners = new Set();

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @typedef {object} StoredTable
 * @property {string} code
 * @property {string} game
 * @property {(string | null)[]} tokens By seat; null for a seat that is not played here.
 * @property {string | null} hostToken
 * @property {boolean} [shared] Whether the device has ever had several of its seats.
 * @property {number} at When it was last saved, in milliseconds.
 */

/**
 * @param {string} name
 * @param {unknown} value Any JSON.
 * @returns {boolean} False if it will not outlast the tab.
 */
export function writeStored(name, value) {
  memory.delete(name);
  if (writeTo("localStorage", name, value)) {
    withArea("sessionStorage", (area) => area.removeItem(PREFIX + name));
    return true;
  }
  if (!writeTo("sessionStorage", name, value)) memory.set(name, value);
  for (const listener of unsavedListeners) listener(isStorageBlocked() ? "blocked" : "full");
  return false;
}

/** Whether the browser blocks site data. Storage that is only full can still be read. */
export function isStorageBlocked() {
  return withArea("localStorage", (area) => area.length) === null;
}

/** @param {(cause: "full" | "blocked") => void} listener Called when local storage refuses a value. */
export function whenUnsaved(listener) {
  unsavedListeners.add(listener);
}

/**
 * @param {string} name
 * @returns {any} The stored value, or null. An older version may have written it, so check it.
 */
export function readStored(name) {
  if (memory.has(name)) return memory.get(name);
  const read = (/** @type {Storage} */ area) => JSON.parse(area.getItem(PREFIX + name) ?? "null");
  return withArea("sessionStorage", read) ?? withArea("localStorage", read);
}

/**
 * Keep a value for this tab alone.
 * @param {string} name
 * @param {unknown} value Any JSON.
 */
export function writeForTab(name, value) {
  if (!writeTo("sessionStorage", name, value)) writeStored(name, value);
}

/** @param {string} start Every value whose name starts with this is removed. */
export function removeStored(start) {
  for (const name of memory.keys()) if (name.startsWith(start)) memory.delete(name);
  for (const name of AREAS) {
    withArea(name, (area) => {
      for (const key of Object.keys(area)) if (key.startsWith(PREFIX + start)) area.removeItem(key);
    });
  }
}

/** Whether the tab's next page will find what this one stores. */
export function canStore() {
  return AREAS.some((name) => {
    const written = writeTo(name, "probe", true);
    withArea(name, (area) => area.removeItem(`${PREFIX}probe`));
    return written;
  });
}

/** Call it before asking the server for a token that the next page will need. */
export function requireStorage() {
  if (canStore()) return;
  throw new ApiError(0, { code: "storage_blocked", message: say("storage.blocked") });
}

/**
 * @param {string} code
 * @param {Pick<StoredTable, "game" | "tokens" | "shared"> & {hostToken?: string | null}} table
 */
export function saveTable(code, { game, tokens, hostToken, shared }) {
  const table = {
    code: code.toUpperCase(),
    game,
    tokens,
    hostToken: hostToken ?? loadTable(code)?.hostToken ?? null,
    shared,
    at: Date.now(),
  };
  writeStored("tables", [table, ...otherTables(code)].slice(0, MAX_TABLES));
}

/** @param {string} code */
export function removeTable(code) {
  writeStored("tables", otherTables(code));
}

/** @param {string} token A class's, which opens many tables. */
export function forgetTablesOf(token) {
  const isKept = (/** @type {StoredTable} */ table) =>
    ![table.hostToken, ...table.tokens].includes(token);
  writeStored("tables", loadTables().filter(isKept));
}

/** @param {string} code */
export function loadTable(code) {
  return loadTables().find((table) => table.code === code.toUpperCase()) ?? null;
}

/** @returns {StoredTable[]} The newest first. */
export function loadTables() {
  const tables = readStored("tables");
  if (!Array.isArray(tables)) return [];
  return tables.filter((table) => typeof table?.code === "string" && Array.isArray(table.tokens));
}

/** @param {string} name */
export function saveNickname(name) {
  writeStored("name", name);
}

/** @returns {string} The last nickname given, or "". */
export function loadNickname() {
  const name = readStored("name");
  return typeof name === "string" ? name : "";
}

/**
 * @param {Area} areaName
 * @param {string} name
 * @param {unknown} value
 */
function writeTo(areaName, name, value) {
  const written = withArea(areaName, (area) => {
    area.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  });
  return written === true;
}

/**
 * @template T
 * @param {Area} name
 * @param {(area: Storage) => T} use
 * @returns {T | null} Null if it throws. Where storage is blocked, even naming it does.
 */
function withArea(name, use) {
  try {
    return use(window[name]);
  } catch {
    return null;
  }
}

/** @param {string} code */
function otherTables(code) {
  return loadTables().filter((table) => table.code !== code.toUpperCase());
}
