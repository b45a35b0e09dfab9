/** The course's units as the server lists them in a page, and where the child is among them. */

import { find, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { readProgress } from "./course-progress.js";

/** @import { CourseProgress } from "./course-progress.js" */

/**
 * @typedef {object} Outline
 * @property {string[]} units Their ids, in order.
 * @property {number} stars_to_pass
 */

/** @returns {Outline} */
export const readOutline = () => JSON.parse(find("#course-button").dataset.outline ?? "");

/**
 * The unit last worked on, or if that is passed, the next one that is not. Null once all are.
 * @param {Outline} outline
 * @param {CourseProgress} progress
 */
export function nextUnit({ units, stars_to_pass }, { stars, current }) {
  const start = Math.max(units.indexOf(current ?? ""), 0);
  const inTurn = [...units.slice(start), ...units.slice(0, start)];
  return inTurn.find((unit) => (stars[unit] ?? 0) < stars_to_pass) ?? null;
}

/** Point the button of `course_button.html` at the child's next unit. */
export function showCourseButton() {
  const button = find("#course-button");
  const outline = readOutline();
  const progress = readProgress();
  if (progress.current === null && Object.keys(progress.stars).length === 0) return;
  const unit = nextUnit(outline, progress);
  if (unit === null) {
    set(button, { href: url("/learn#units") });
    find("b", button).textContent = say("learn.course.finished");
    find("small", button).textContent = say("learn.course.again");
    return;
  }
  const facts = { number: outline.units.indexOf(unit) + 1, title: say(`course.${unit}.title`) };
  set(button, { href: url(`/course/${unit}`) });
  find("b", button).textContent = say("learn.course.go_on");
  find("small", button).textContent = say("learn.course.unit", facts);
}
