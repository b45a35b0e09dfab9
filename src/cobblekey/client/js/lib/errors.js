/** Showing the server's errors on a page. */

import { ApiError } from "./api.js";
import { h } from "./dom.js";

/**
 * Run `work`. If the server refuses it or cannot be reached, show why in `problem`.
 * @param {HTMLElement} problem
 * @param {() => Promise<unknown>} work
 */
export async function withErrorsIn(problem, work) {
  problem.textContent = "";
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    problem.textContent = error.message;
  }
}

/**
 * An error as an alert, for a page with no place set aside for one.
 * @param {Error} error
 */
export function errorMessage({ message }) {
  return h("p", { class: "problem", role: "alert" }, message);
}
