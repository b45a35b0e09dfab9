/** On the teacher's report: each pupil's stars and writing in the course. */

import { request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { atHomeMark, sameFileMark } from "./at-home-marks.js";
import { classAuth } from "./credentials.js";
import { dataTable } from "./data-table.js";
import { starRow } from "./star-row.js";

/** @param {import("../lib/schema.js").UnitProgress} progress */
function cell({ opened, stars, written, at_home }) {
  if (!opened) return h("span", { class: "muted" }, "–");
  return [
    stars === null ? say("homework.status.started") : starRow(stars),
    atHomeMark(at_home),
    written.length > 0 && h("small", null, say("homework.written", { count: written.length })),
  ];
}

async function show() {
  const { pupils } = await request("GET", "/api/classes/{code}/course", classAuth("teacher"));
  const opened = new Set(
    pupils.flatMap(({ units }) => units.filter((one) => one.opened).map(({ unit }) => unit)),
  );
  if (opened.size === 0) return;
  const shown = (/** @type {{unit: string}} */ { unit }) => opened.has(unit);
  const heading = say("homework.report.heading");
  const columns = pupils[0].units.filter(shown).map(({ unit }) => say(`course.${unit}.title`));
  const rows = pupils.map(({ name, units, same_file }) => [
    name,
    ...units.filter(shown).map((one) => [cell(one), sameFileMark(same_file[one.unit])]),
  ]);
  const section = find("#course-report");
  section.hidden = false;
  fill(
    section,
    h("h2", null, heading),
    h("small", null, say("homework.report.about")),
    dataTable(heading, [say("classes.column.pupil"), ...columns], rows),
  );
}

withErrorsIn(find("#problem"), show);
