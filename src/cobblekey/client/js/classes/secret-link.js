/** The teacher's secret link. Its key takes the place of a stored one only if it works. */

import { ApiError, request } from "../lib/api.js";
import { classAuth, pageClassCode, saveClass } from "./credentials.js";

/** @type {string | null} */
let offered = null;

/**
 * It throws if the server cannot say, so that a bad connection never costs a good key.
 * @param {string} code
 * @param {string} token
 */
export async function isWorkingKey(code, token) {
  try {
    await request("GET", "/api/classes/{code}/invite", { params: { code }, token });
    return true;
  } catch (error) {
    if (error instanceof ApiError && error.code === "teacher_only") return false;
    throw error;
  }
}

/** The key leaves the address bar at once, since the page may be on a projector. */
export function takeKeyFromAddress() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!key) return;
  history.replaceState(null, "", location.pathname);
  if (classAuth("teacher").token) offered = key;
  else saveClass("teacher", pageClassCode(), { token: key });
}

/** Try the key that the address brought, if any. */
export async function tryOfferedKey() {
  const token = offered;
  if (!token) return;
  if (await isWorkingKey(pageClassCode(), token)) saveClass("teacher", pageClassCode(), { token });
  if (offered === token) offered = null;
}
