/** A season's standings for one game. */

import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { dataTable } from "./data-table.js";

/** @import { Club } from "../lib/schema.js" */

const COUNTS = /** @type {const} */ (["games", "wins", "points"]);
const MIN_ROWS = 10;
const MAX_COLUMNS = 3;

/**
 * On a projector the rows are shared between columns, so that a whole class fits.
 * @param {Club} club
 * @param {string} game
 * @param {string} label
 * @param {boolean} projecting
 */
export function seasonTables({ standings, pupils }, game, label, projecting) {
  const rows = standings[game].map((row) => {
    const name = pupils.find(({ pupil }) => pupil === row.pupil)?.name;
    const place = h("span", { class: ["place", row.place <= 3 && "place--top"] }, row.place);
    return [[place, " ", h("bdi", null, name)], ...COUNTS.map((count) => row[count])];
  });
  if (rows.length === 0) return h("p", { class: "muted" }, say("club.empty"));
  const heads = [
    say("classes.column.pupil"),
    ...COUNTS.map((count) => say(`classes.standings.${count}`)),
  ];
  const columns = projecting ? Math.min(MAX_COLUMNS, Math.ceil(rows.length / MIN_ROWS)) : 1;
  const each = Math.ceil(rows.length / columns);
  const tables = Array.from({ length: columns }, (_, at) =>
    dataTable(label, heads, rows.slice(at * each, (at + 1) * each)),
  );
  const style = { "--rows": Math.max(each, MIN_ROWS), "--columns": columns };
  return h("div", { class: "season-tables", style }, tables);
}
