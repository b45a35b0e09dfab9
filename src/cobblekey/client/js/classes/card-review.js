/** One handed-in card as the teacher reads it, with the buttons that judge it. */

import { codeView } from "../boards/cards/code.js";
import { takesOne } from "../decks/card-form.js";
import { cardPreview } from "../invent/card-preview.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";

/** `MAX_REASON` in server/classes/hand_in.py. */
const MAX_REASON = 200;

/**
 * @param {import("../lib/schema.js").CardReview} review
 * @param {(approved: boolean, reason: string) => void} judge
 */
export function cardReview({ title, author, status, reason, check }, judge) {
  const { card } = check;
  const look = { class: "field", dir: "auto", autocomplete: "off", maxlength: MAX_REASON };
  const why = h("input", { ...look, value: reason });
  const isApproved = status === "approved";
  const approve = () => judge(true, "");
  const sendBack = () => judge(false, why.value);
  return [
    h(
      "h2",
      { tabindex: -1 },
      h("bdi", null, title),
      h("small", null, say("invent.by", { name: author })),
    ),
    card &&
      h("div", { class: "review__code", tabindex: 0 }, codeView(card.lines, takesOne(card.kind))),
    check.faults.map(({ message }) => h("p", { class: "problem" }, message)),
    card && cardPreview(check),
    h("label", { class: "stacked-label" }, say("class_cards.reason"), why),
    h(
      "div",
      { class: "buttons" },
      !isApproved && button(say("class_cards.approve"), approve, { kind: "main", icon: "check" }),
      button(say(`class_cards.${isApproved ? "withdraw" : "send_back"}`), sendBack, {
        icon: "undo",
      }),
    ),
    isApproved && h("small", null, say("class_cards.withdraw_help")),
  ];
}
