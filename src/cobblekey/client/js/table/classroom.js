/** A class's table: following the class, and the pause banner. */

import { followClass } from "../classes/follow.js";
import { say } from "../lib/i18n.js";

/** @import { Prompt } from "./banner.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { TableInfo } from "./types.js" */

/**
 * Follow the class as the pupil in this seat, and leave when they should be somewhere else.
 * @param {Pick<SeatContext<TableInfo>, "table" | "device">} seatContext
 */
export function watchClass({ table: { classroom, seat, code }, device }) {
  if (!classroom || seat === null) return;
  followClass({
    code: classroom,
    token: device.tokenOf(seat),
    mustLeave({ task, table }) {
      if (task) return true;
      if (!table || table.over) return false;
      return table.code === code ? table.on_hold : !table.on_hold;
    },
  });
}

/**
 * @param {SeatContext} seatContext
 * @returns {Prompt | null}
 */
export function classPrompt({ table: { paused, ends_within, is_over } }) {
  if (is_over) return null;
  if (paused) return { text: say("classes.table.paused"), buttons: null };
  if (ends_within === 0) return { text: say("classes.table.last_round"), buttons: null };
  return null;
}
