/** JSON values in local storage. Where that is blocked or full, they last until the page closes. */

const PREFIX = "cobblekey.";
const MAX_TABLES = 100;

/** @type {Map<string, unknown>} */
const fallback = new Map();

/**
 * @typedef {object} StoredTable
 * @property {string} code
 * @property {string} game
 * @property {(string | null)[]} tokens By seat; null for a seat that is not played here.
 * @property {string | null} hostToken
 * @property {number} at When it was last saved, in milliseconds.
 */

/**
 * @param {string} name
 * @param {unknown} value Any JSON.
 * @returns {boolean} False if it is only in memory.
 */
export function writeStored(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    fallback.delete(name);
  } catch {
    fallback.set(name, value);
  }
  return !fallback.has(name);
}

/**
 * @param {string} name
 * @returns {any} The stored value, or null. An older version may have written it, so check it.
 */
export function readStored(name) {
  if (fallback.has(name)) return fallback.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} code
 * @param {{game: string, tokens: (string | null)[], hostToken?: string | null}} table
 */
export function saveTable(code, { game, tokens, hostToken }) {
  const table = {
    code: code.toUpperCase(),
    game,
    tokens,
    hostToken: hostToken ?? loadTable(code)?.hostToken ?? null,
    at: Date.now(),
  };
  writeStored("tables", [table, ...otherTables(code)].slice(0, MAX_TABLES));
}

/** @param {string} code */
export function removeTable(code) {
  writeStored("tables", otherTables(code));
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

/** @param {string} code */
function otherTables(code) {
  return loadTables().filter((table) => table.code !== code.toUpperCase());
}
