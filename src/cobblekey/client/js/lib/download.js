/** Saving a file to the person's device. */

import { h } from "./dom.js";

/** A browser may go on reading the file after the click. */
const REVOKE_AFTER_MS = 60_000;

/**
 * @param {Blob} content
 * @param {string | undefined} name
 */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), REVOKE_AFTER_MS);
}
