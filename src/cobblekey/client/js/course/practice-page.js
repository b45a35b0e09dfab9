/** The page on which a misreading is practised from the course map. */

import { readProgress } from "../learn/course-progress.js";
import { minutesToWait } from "../learn/misreading-progress.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { readStored, writeStored } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { showProgress, showUnitHeader } from "./frame.js";
import { showPractice } from "./practice.js";

const misreading = find("main").dataset.code ?? "";
const key = `course.practice.${misreading}`;
const readRecord = () => readProgress().misreadings?.[misreading];
const record = readRecord();
let lastSaved = JSON.stringify(readStored(key));

/** @param {import("./practice.js").PracticeWork | null} work */
function save(work) {
  // Another tab has gone on with it. Saving over that would allow a second first try.
  if (JSON.stringify(readStored(key)) !== lastSaved) {
    location.reload();
    return false;
  }
  writeStored(key, work);
  lastSaved = JSON.stringify(work);
  return true;
}

showUnitHeader(say("put_right.title"), ["practice"]);
showPractice({
  misreading,
  isLater: record !== undefined && minutesToWait(record) === 0 && record.state === "practised",
  stored: readStored(key),
  save,
  onProgress: (share) => showProgress("practice", share),
  onLeave() {
    writeStored(key, null);
    location.replace(url("/learn"));
  },
});
