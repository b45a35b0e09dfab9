/** A class's table: polling for the next thing that the teacher sets, and the pause banner. */

import { request } from "../lib/api.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";

/** @import { Prompt } from "./banner.js" */
/** @import { SeatContext } from "./seat-context.js" */
/** @import { TableInfo } from "./types.js" */

const POLL_MS = 3000;

/**
 * Poll the class, and leave when the pupil has a new task or table. Polling marks them present.
 * @param {Pick<SeatContext<TableInfo>, "table" | "device">} seatContext
 * @returns {() => void} Stops the polling.
 */
export function watchClass({ table, device }) {
  const { classroom, seat, code } = table;
  if (!classroom || seat === null) return () => {};
  const timer = setInterval(async () => {
    const options = { params: { code: classroom }, token: device.tokenOf(seat) };
    const me = await request("GET", "/api/classes/{code}/me", options).catch(() => null);
    const elsewhere = me?.table && !me.table.over && me.table.code !== code;
    if (me?.task || elsewhere) location.assign(url(`/c/${classroom}`));
  }, POLL_MS);
  return () => clearInterval(timer);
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
