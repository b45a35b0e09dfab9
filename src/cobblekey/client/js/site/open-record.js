/** Opening a game's record from a file, to replay it. */

import { request } from "../lib/api.js";
import { find } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";

const MAX_BYTES = 2 ** 20;

export function setUpRecordPicker() {
  const input = /** @type {HTMLInputElement} */ (find("#record"));
  const problem = find("#record-problem");
  input.onchange = () =>
    withErrorsIn(problem, async () => {
      const file = input.files?.[0];
      if (!file) return;
      const record = await readRecord(file);
      input.value = "";
      if (!record) {
        problem.textContent = say("site.record.not_one", { file: file.name });
        return;
      }
      const { code } = await request("POST", "/api/records", { body: { record } });
      location.assign(url(`/t/${code}#replay`));
    });
}

/** @param {File} file */
async function readRecord(file) {
  const bytes = new Uint8Array(await file.slice(0, MAX_BYTES).arrayBuffer());
  // Notepad's "Unicode" is UTF-16, and starts with a byte order mark.
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    const record = JSON.parse(new TextDecoder(encoding).decode(bytes));
    return record?.moves ? record : null;
  } catch {
    return null;
  }
}
