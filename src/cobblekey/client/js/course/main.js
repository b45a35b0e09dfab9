/** A unit of the course: its stages, a screen at a time, and then its end. */

import { loadCourse } from "../classes/course-sync.js";
import { pupilAuth } from "../classes/own-storage.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { disablePanel, showLoading, showUnitHeader } from "./frame.js";
import { areStepsRead, showStep } from "./reading.js";
import { showEnd } from "./result.js";
import { STAGES } from "./stages.js";
import { openWork, storedPlace, storePlace } from "./work.js";

/** @type {import("../lib/schema.js").CourseUnitJson} */
const unit = JSON.parse(find("#unit").textContent ?? "");
/** @type {import("./work.js").Work | null} */
let work = null;

/**
 * The steps need no attempt, so they are read while it is on its way.
 * @type {import("./reading.js").Reader}
 */
const earlyReader = {
  wasDiscarded: false,
  get place() {
    return storedPlace(unit.id);
  },
  moveTo: (change) => (work ? work.moveTo(change) : storePlace(unit.id, change)),
};
let isReadingEarly = false;

/** The stored work alone decides the screen, so a reload comes back to the same one. */
function showScreen() {
  disablePanel();
  const opened = work;
  if (!opened) {
    // A class notes when its pupil begins, so their attempt comes first.
    isReadingEarly = !pupilAuth && !areStepsRead(unit, earlyReader);
    return isReadingEarly ? showStep(unit, earlyReader, showScreen) : showLoading();
  }
  const stage = STAGES.find(({ isDone }) => !isDone(unit, opened));
  if (stage) return stage.show(unit, opened, showScreen);
  opened.finish();
  if (opened.result) showEnd(unit, opened.result, opened.startAgain);
}

showUnitHeader(
  say(`course.${unit.id}.title`),
  STAGES.map(({ name }) => name),
);
showLoading();
await loadCourse();
showScreen();
work = await openWork(unit.id);
// A step that is being read stays as it is.
if (!isReadingEarly || work.wasDiscarded || work.result) showScreen();
