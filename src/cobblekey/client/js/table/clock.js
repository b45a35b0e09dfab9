/** The turn timer in the header. */

import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { announce } from "./announcer.js";

/** @import { TableInfo } from "./types.js" */

const WARNING_SECONDS = 10;

let timer = 0;

/** @param {TableInfo | null} table */
export function showClock(table) {
  const clock = find(".status__clock");
  const allowed = table?.status === "playing" ? secondsShown(table) : null;
  clearInterval(timer);
  clock.hidden = allowed === null;
  if (!table || allowed === null) return;
  let warned = allowed <= WARNING_SECONDS || !table.myTurn;

  const tick = () => {
    const left = Math.max(0, Math.ceil(allowed - (performance.now() - table.receivedAt) / 1000));
    // A hold runs out too, so the last seconds are always counted down.
    const held = table.holding.length > 0 && left > WARNING_SECONDS;
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.textContent = held ? say("table.clock.held") : time;
    clock.toggleAttribute("data-held", held);
    if (left > WARNING_SECONDS || warned) return;
    warned = true;
    announce(say("table.clock.hurry", { count: left }));
  };
  tick();
  timer = setInterval(tick, 250);
}

/**
 * The board counts down the time to answer a play, so the header has that only while it is held.
 * @param {TableInfo} table
 */
function secondsShown({ move_within, answer_within, holding }) {
  return move_within ?? (holding.length > 0 ? answer_within : null);
}
