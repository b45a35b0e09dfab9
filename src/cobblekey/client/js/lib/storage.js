/** What this browser remembers. Where local storage is forbidden or full, it lasts one page. */

const PREFIX = "cobblekey.";
const MAX_TABLES = 100;

/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @typedef {object} RememberedTable
 * @property {string} code
 * @property {string} game
 * @property {(string | null)[]} tokens By seat; null for a seat that is not played here.
 * @property {string | null} hostToken
 * @property {number} at When it was last remembered, in milliseconds.
 */

/**
 * @param {string} name
 * @param {unknown} value Any JSON.
 * @returns {boolean} Whether it will outlast this page.
 */
export function remember(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
  return !unsaved.has(name);
}

/**
 * @param {string} name
 * @returns {any} What was remembered, or null.
 */
export function recall(name) {
  if (unsaved.has(name)) return unsaved.get(name);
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
export function rememberTable(code, { game, tokens, hostToken }) {
  const table = {
    code: code.toUpperCase(),
    game,
    tokens,
    hostToken: hostToken ?? recallTable(code)?.hostToken ?? null,
    at: Date.now(),
  };
  remember("tables", [table, ...otherTables(code)].slice(0, MAX_TABLES));
}

/** @param {string} code */
export function forgetTable(code) {
  remember("tables", otherTables(code));
}

/** @param {string} code */
export function recallTable(code) {
  return recallTables().find((table) => table.code === code.toUpperCase()) ?? null;
}

/** @returns {RememberedTable[]} The newest first. */
export function recallTables() {
  const tables = recall("tables");
  if (!Array.isArray(tables)) return [];
  return tables.filter((table) => typeof table?.code === "string" && Array.isArray(table.tokens));
}

/** @param {string} name */
export function rememberName(name) {
  remember("name", name);
}

/** @returns {string} The last nickname given, or "". */
export function recallName() {
  const name = recall("name");
  return typeof name === "string" ? name : "";
}

/** @param {string} code */
function otherTables(code) {
  return recallTables().filter((table) => table.code !== code.toUpperCase());
}
