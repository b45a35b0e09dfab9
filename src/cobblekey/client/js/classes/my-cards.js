/** On a pupil's page: the cards that they have handed in, and the way to invent one. */

import { titleAndStatus } from "../invent/card-status.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button } from "../table/dialog.js";
import { pageClassCode } from "./credentials.js";

/** @param {import("../lib/schema.js").PupilStatus} status */
export function myCardsPanel({ cards }) {
  const items = cards.map((card) => h("li", { "data-key": card.card }, titleAndStatus(card)));
  return h(
    "section",
    { class: "panel box", "data-key": "my-cards" },
    h("h2", null, say("invent.mine.heading")),
    cards.length > 0
      ? h("ul", { class: "card-list" }, items)
      : h("p", { class: "muted" }, say("invent.lead")),
    button(say("invent.heading"), url(`/c/${pageClassCode()}/invent`), { icon: "plus" }),
  );
}
