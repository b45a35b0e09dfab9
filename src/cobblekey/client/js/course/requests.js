/** Requests that carry work from the browser's storage, which may no longer load. */

import { ApiError } from "../lib/api.js";

const SEEDS = 1_000_000;
/** What the server answers to work that is too large, or that it cannot read. */
const UNREADABLE = [400, 413, 422];

export const newSeed = () => Math.floor(Math.random() * SEEDS);

/**
 * @template Response
 * @param {Promise<Response>} response
 * @returns {Promise<Response | null>} Null if the work no longer loads.
 */
export async function unlessUnreadable(response) {
  try {
    return await response;
  } catch (error) {
    if (error instanceof ApiError && UNREADABLE.includes(error.status)) return null;
    throw error;
  }
}
