/** What the house rule `fair_start` did at a table, in words. */

import { formatList, say } from "../lib/i18n.js";

/** @import { Players } from "./board.js" */
/** @import { AnyView, Table } from "./types.js" */

/**
 * @param {AnyView} view
 * @param {number} seat
 */
export function startingPoints(view, seat) {
  return ("starting_points" in view && view.starting_points[seat]) || 0;
}

/**
 * @param {Table} table
 * @param {Players} players
 * @returns {string | null} Null without the house rule.
 */
export function describeFairStart({ view }, players) {
  if (!view.options.fair_start) return null;
  if (!("starting_points" in view)) return say("fair_start.keys");
  if (view.starting_points.length === 0) return say("fair_start.not_fitted");
  const given = view.teams.flatMap((seats) => {
    const count = startingPoints(view, seats[0]);
    return count ? say("fair_start.side", { count, who: formatList(seats.map(players.name)) }) : [];
  });
  return given.length > 0
    ? say("fair_start.points", { sides: given.join("; ") })
    : say("fair_start.level");
}

/**
 * Whether the scores are not what this player would expect, and they have yet to move.
 * @param {Table} table
 */
export function fairStartIsNews({ view, seat, classroom, inReview }) {
  if (inReview || !view.options.fair_start || !("starting_points" in view)) return false;
  // A pupil did not ask for points, and so need not be told that there are none.
  const refused = view.starting_points.length === 0 && !classroom;
  const hasMoved = view.log.some((event) => seat === null || event.seat === seat);
  return !hasMoved && (refused || view.starting_points.some(Boolean));
}
