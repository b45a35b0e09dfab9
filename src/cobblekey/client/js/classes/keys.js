/** The classes that this browser teaches or belongs to, and requests about them. */

import { request } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {"teacher" | "pupil"} Role */

/** @returns {Record<string, {token: string, name?: string}>} */
export const held = (/** @type {Role} */ role) => readStored(`classes.${role}`) ?? {};

/**
 * @param {Role} role
 * @param {string} code
 * @param {{token: string, name?: string} | undefined} entry Undefined forgets the class.
 */
export function hold(role, code, entry) {
  writeStored(`classes.${role}`, JSON.parse(JSON.stringify({ ...held(role), [code]: entry })));
}

/**
 * @param {Role} role
 * @param {string} [code] By default, the page's.
 */
export function classAs(role, code = find(".school").dataset.code ?? "") {
  const path = `/api/classes/${encodeURIComponent(code)}`;
  return {
    code,
    path,
    get token() {
      return held(role)[code]?.token;
    },
    /**
     * @param {string} route
     * @param {unknown} [body]
     */
    ask(route, body) {
      return request(body === undefined ? "GET" : "POST", path + route, {
        token: this.token,
        body,
      });
    },
  };
}

/**
 * Run some work now, and again a while after each time that it ends.
 * @param {number} ms
 * @param {() => Promise<unknown>} work
 */
export async function every(ms, work) {
  try {
    await work();
  } finally {
    setTimeout(every, ms, ms, work);
  }
}
