/** Decks to and from files. The server reads and writes them, and they travel in base64. */

import { ApiError, request } from "../lib/api.js";
import { saveFile } from "../lib/download.js";
import { say } from "../lib/i18n.js";

/** `MAX_FILE` in decks/reader.py. A larger file would be sent only to be refused. */
const MAX_MB = 2;
export const MAX_NAME = 200;

/** @param {File} file */
export async function fileForUpload(file) {
  if (file.size > MAX_MB * 1_000_000) {
    const message = say("decks.too_large", { limit: MAX_MB });
    throw new ApiError(413, { code: "body_too_large", message });
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: file.name, content };
}

/** @param {File} file */
export async function importFile(file) {
  return request("POST", "/api/decks/import", { body: await fileForUpload(file) });
}

/**
 * @param {import("../lib/decks.js").Contents} contents
 * @param {string} fileName
 */
export function importedName({ kind, material }, fileName) {
  const name = (kind === "cards" && material.name) || fileName.replace(/\.\w+$/, "");
  return name.slice(0, MAX_NAME);
}

/**
 * @param {import("../lib/decks.js").SavedDeck} deck
 * @param {import("../lib/schema.js").DeckExport["format"]} format
 */
export async function exportFile({ name, material }, format) {
  const { content } = await request("POST", "/api/decks/export", { body: { material, format } });
  const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  saveFile(new Blob([bytes], { type: "application/octet-stream" }), `${name}.${format}`);
}
