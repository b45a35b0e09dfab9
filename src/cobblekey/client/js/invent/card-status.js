/** A card's title in a list, with what the teacher has made of it. */

import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { CardSummary } from "../lib/schema.js" */

const ICONS = { waiting: "clock", approved: "check", sent_back: "undo" };

/** @param {Pick<CardSummary, "title"> & Partial<CardSummary>} card */
export function titleAndStatus({ title, status, reason }) {
  return h(
    "div",
    { class: "card-list__text" },
    h("b", null, h("bdi", null, title)),
    status &&
      h(
        "span",
        { class: `card-status card-status--${status}` },
        icon(ICONS[status]),
        say(`invent.status.${status}`),
      ),
    reason && h("p", null, say("invent.mine.reason", { reason })),
  );
}
