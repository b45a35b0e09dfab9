/** A unit's stars, earned and not. */

import { MAX_STARS } from "../learn/course-progress.js";
import { starShape } from "../learn/star-shape.js";
import { h, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @param {number} stars */
export function starRow(stars) {
  const label = say("learn.map.stars", { stars, most: MAX_STARS });
  return h(
    "span",
    { class: "star-row", role: "img", "aria-label": label },
    Array.from({ length: MAX_STARS }, (_, at) => set(starShape(), { "data-earned": at < stars })),
  );
}
