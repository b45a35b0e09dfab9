/** A unit of the course: its stages, a screen at a time, and then its end. */

import { loadCourse } from "../classes/course-sync.js";
import { requestWithRetry } from "../coach/retry.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { disablePanel, showLoading, showUnitHeader } from "./frame.js";
import { showEnd } from "./result.js";
import { STAGES } from "./stages.js";
import { openWork } from "./work.js";

const params = { unit: find("main").dataset.code ?? "" };
showUnitHeader(
  say(`course.${params.unit}.title`),
  STAGES.map(({ name }) => name),
);
showLoading();
const [unit, work] = await Promise.all([
  requestWithRetry("GET", "/api/course/{unit}", { params }),
  loadCourse().then(() => openWork(params.unit)),
]);

/** The stored work alone decides the screen, so a reload comes back to the same one. */
function showScreen() {
  disablePanel();
  const stage = STAGES.find(({ isDone }) => !isDone(unit, work));
  if (stage) return stage.show(unit, work, showScreen);
  work.finish();
  if (work.result) showEnd(unit, work.result, work.startAgain);
}

showScreen();
