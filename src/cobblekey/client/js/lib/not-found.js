/** An address that names nothing. A server sees that itself, but on the static site a script does. */

import { ApiError } from "./api.js";
import { url } from "./urls.js";

/** @returns {Promise<never>} It never settles, so nothing more is done on this page. */
export function showNotFound() {
  location.replace(url("/missing"));
  return new Promise(() => {});
}

/**
 * @template Found
 * @param {Promise<Found>} response To a request that was made of this page's address.
 * @returns {Promise<Found>}
 */
export async function orNotFound(response) {
  try {
    return await response;
  } catch (error) {
    if (error instanceof ApiError && error.status === 422) return showNotFound();
    throw error;
  }
}
