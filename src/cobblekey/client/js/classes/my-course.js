/** On a pupil's page: their course map, in small. */

import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button } from "../table/dialog.js";
import { atHomeMark } from "./at-home-marks.js";
import { pageClassCode } from "./credentials.js";
import { starRow } from "./star-row.js";

/** @param {import("../lib/schema.js").PupilStatus} status */
export function myCoursePanel({ units }) {
  const query = { class: pageClassCode() };
  const tiles = units.map(({ unit, stars, passed, written, at_home }, at) =>
    h(
      "li",
      null,
      h(
        "a",
        { href: url(`/course/${unit}`, query), "data-unit": unit, "data-passed": passed },
        h("b", null, `${at + 1}. ${say(`course.${unit}.title`)}`),
        starRow(stars ?? 0),
        atHomeMark(at_home),
        written.length > 0 &&
          h("small", null, icon("pencil"), say("homework.written", { count: written.length })),
      ),
    ),
  );
  return h(
    "section",
    { id: "my-course", class: "panel box", "data-key": "my-course" },
    h("h2", null, say("homework.pupil.course")),
    h("ol", { class: "small-map" }, tiles),
    button(say("homework.pupil.map"), url("/learn", query), { icon: "book" }),
  );
}
