/** The page on which a misreading is practised from the course map. */

import { loadCourse } from "../classes/course-sync.js";
import { readOwn, writeOwn } from "../classes/own-storage.js";
import { readProgress } from "../learn/course-progress.js";
import { minutesToWait } from "../learn/misreading-progress.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { showProgress, showUnitHeader } from "./frame.js";
import { showPractice } from "./practice.js";

await loadCourse();

const misreading = find("main").dataset.code ?? "";
const key = `course.practice.${misreading}`;
const readRecord = () => readProgress().misreadings?.[misreading];
const record = readRecord();
let lastSaved = JSON.stringify(readOwn(key));

/** @param {import("./practice.js").PracticeWork | null} work */
function save(work) {
  // Another tab has gone on with it. Saving over that would allow a second first try.
  if (JSON.stringify(readOwn(key)) !== lastSaved) {
    location.reload();
    return false;
  }
  writeOwn(key, work);
  lastSaved = JSON.stringify(work);
  return true;
}

showUnitHeader(say("put_right.title"), ["practice"]);
showPractice({
  misreading,
  isLater: record !== undefined && minutesToWait(record) === 0 && record.state === "practised",
  stored: readOwn(key),
  save,
  onProgress: (share) => showProgress("practice", share),
  onLeave() {
    writeOwn(key, null);
    location.replace(url("/learn"));
  },
});
