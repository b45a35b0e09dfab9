/** Work in progress, kept in the browser. Only the newest drafts are kept. */

import { readOwn, writeOwn } from "../classes/own-storage.js";

const MAX_DRAFTS = 50;
/** Twice the longest card, so that code which is too long can still be cut down after a reload. */
export const MAX_DRAFT_CHARACTERS = 8000;

/** @returns {[string, string][]} Names and texts, the oldest first. */
function readDrafts() {
  const drafts = readOwn("drafts");
  if (!Array.isArray(drafts)) return [];
  return drafts.filter((draft) => Array.isArray(draft) && typeof draft[1] === "string");
}

/** @param {string} name */
export function readDraft(name) {
  return readDrafts().find(([other]) => other === name)?.[1] ?? null;
}

/**
 * @param {string} name
 * @param {string | null} text Null removes the draft.
 */
export function saveDraft(name, text) {
  const drafts = readDrafts().filter(([other]) => other !== name);
  if (text !== null) drafts.push([name, text.slice(0, MAX_DRAFT_CHARACTERS)]);
  writeOwn("drafts", drafts.slice(-MAX_DRAFTS));
}
