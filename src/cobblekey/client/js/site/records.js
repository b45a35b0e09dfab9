/** Opening a game's record from a file, to replay it. */

import { request } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { attempt } from "./create-table.js";

export function offerRecords() {
  const input = /** @type {HTMLInputElement} */ (find("#record"));
  const problem = find("#record-problem");
  input.onchange = () =>
    attempt(problem, async () => {
      const file = input.files?.[0];
      const record = file && (await read(file));
      input.value = "";
      if (!file) return;
      if (!record) {
        problem.textContent = say("site.record.not_one", { file: file.name });
        return;
      }
      const { code } = await request("POST", "/api/records", { body: { record } });
      location.assign(`/t/${code}#replay`);
    });
}

/** @param {File} file */
async function read(file) {
  const bytes = new Uint8Array(await file.slice(0, 2 ** 20).arrayBuffer());
  // Notepad's "Unicode" is UTF-16, and starts with a mark that says so.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    const record = JSON.parse(new TextDecoder(encoding).decode(bytes));
    return record?.moves ? record : null;
  } catch {
    return null;
  }
}
