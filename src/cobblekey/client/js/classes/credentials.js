/** The classes that this browser teaches or belongs to, each with its teacher's key or token. */

import { find } from "../lib/dom.js";
import { forgetTablesOf, readStored, removeStored, writeStored } from "../lib/storage.js";

/** @typedef {"teacher" | "pupil"} Role */
/** @typedef {{token: string, name?: string}} StoredClass */

/**
 * @param {Role} role
 * @returns {Record<string, StoredClass>} By class code.
 */
export function loadClasses(role) {
  return readStored(`classes.${role}`) ?? {};
}

/**
 * @param {Role} role
 * @param {string} code
 * @param {StoredClass} entry
 */
export function saveClass(role, code, entry) {
  const old = loadClasses(role)[code]?.token;
  if (old && old !== entry.token) forgetToken(code, old);
  writeStored(`classes.${role}`, { ...loadClasses(role), [code]: entry });
}

/**
 * @param {Role} role
 * @param {string} code
 */
export function removeClass(role, code) {
  const classes = { ...loadClasses(role) };
  if (classes[code]) forgetToken(code, classes[code].token);
  delete classes[code];
  writeStored(`classes.${role}`, classes);
}

/**
 * What the names of a pupil's own stored values start with.
 * @param {string} code
 * @param {string} token
 */
export const pupilPrefix = (code, token) => `pupil.${code}.${token.slice(-8)}.`;

/**
 * @param {string} code
 * @param {string} token
 */
function forgetToken(code, token) {
  forgetTablesOf(token);
  removeStored(pupilPrefix(code, token));
}

/**
 * The class in which a pupil has confirmed their name in this tab, since a school's computer is
 * shared. It is noted in `window.name`, which lasts as long as the tab.
 */
export function confirmedClass() {
  return Object.keys(loadClasses("pupil")).find((code) => code === window.name) ?? null;
}

/**
 * The class whose pupil holds one of these tokens, if this tab has yet to ask whether it is them.
 * @param {string[]} tokens
 */
export function unconfirmedClass(tokens) {
  const [code] =
    Object.entries(loadClasses("pupil")).find(([, one]) => tokens.includes(one.token)) ?? [];
  return code === confirmedClass() ? undefined : code;
}

/** @param {string} code */
export function confirmClass(code) {
  window.name = code;
}

/** The code of the class that this page is about. */
export function pageClassCode() {
  return find(".class-page").dataset.code ?? "";
}

/**
 * The `request` options that name a class and authenticate with it. Call it for each request,
 * since the token can change.
 * @param {Role} role
 * @param {string} [code]
 */
export function classAuth(role, code = pageClassCode()) {
  return { params: { code }, token: loadClasses(role)[code]?.token };
}
