/** Holding the timer, so that a person's time starts when they can see the table. */

import { awaitedLocalSeats } from "./pass-and-play.js";

/** @import { SeatContext } from "./seat-context.js" */
/** @import { TableInfo } from "./types.js" */

/**
 * Make the server's holds match the page. Call it when the table or `reading` changes. The server
 * ignores a second hold on one decision, so this cannot loop.
 * @param {SeatContext} seatContext
 * @param {TableInfo} table The newest, which may not be on show yet.
 * @param {boolean} reading Whether something to read is covering the table.
 */
export function syncTimerHold({ device, attempt, apiFor }, table, reading) {
  if (table.answer_within === null && table.move_within === null) return;
  for (const seat of awaitedLocalSeats(device, table)) {
    if (table.holding.includes(seat) !== reading) attempt(() => apiFor(seat).holdTimer(reading));
  }
}
