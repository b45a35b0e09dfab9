/** A table in a class: following the teacher to whatever is set next. */

import { request } from "../lib/api.js";
import { say } from "../lib/i18n.js";

/** @import { Prompt } from "./banner.js" */
/** @import { Sitting } from "./seat-context.js" */

const POLL_MS = 3000;

/**
 * Asking also tells the teacher that the pupil is here.
 * @param {Pick<Sitting, "table" | "device">} sitting
 * @returns {() => void} Stops following.
 */
export function followClass({ table, device }) {
  const { classroom, seat, code } = table;
  if (!classroom || seat === null) return () => {};
  const timer = setInterval(async () => {
    const token = device.tokenOf(seat);
    const me = await request("GET", `/api/classes/${classroom}/me`, { token }).catch(() => null);
    const elsewhere = me?.table && !me.table.over && me.table.code !== code;
    if (me?.task || elsewhere) location.assign(`/c/${classroom}`);
  }, POLL_MS);
  return () => clearInterval(timer);
}

/**
 * @param {Sitting} sitting
 * @returns {Prompt | null}
 */
export function classPrompt({ table: { paused, ends_within, is_over } }) {
  const news = paused ? "paused" : ends_within === 0 && "last_round";
  return news && !is_over ? { text: say(`classes.table.${news}`), buttons: null } : null;
}
