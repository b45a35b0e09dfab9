/** A child's misreadings, each with where it stands, on the map and at the end of a unit. */

import { markedText } from "../course/prose.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { minutesToWait } from "./misreading-progress.js";

/** @import { MisreadingRecord } from "./misreading-progress.js" */

const ICONS = { found: "flag", practised: "clock", cleared: "check" };

/**
 * @param {[string, MisreadingRecord][]} records
 * @param {{withLinks?: boolean}} [options]
 */
export function misreadingList(records, { withLinks = false } = {}) {
  /** @param {[string, MisreadingRecord]} entry */
  const rank = ([, { state }]) => Object.keys(ICONS).indexOf(state);
  const items = [...records]
    .sort((one, other) => rank(one) - rank(other))
    .map(([name, record]) => {
      const title = say(`misreading.${name}.name`);
      const count = minutesToWait(record);
      const state = count > 0 ? "waiting" : record.state;
      const action = withLinks && (state === "found" || state === "practised") && state;
      return h(
        "li",
        { "data-misreading": name, "data-state": record.state },
        icon(ICONS[record.state]),
        h(
          "div",
          null,
          h("b", null, title),
          h("p", null, markedText(say(`misreading.${name}.rule`))),
          h("p", { class: "misreadings__state" }, say(`put_right.state.${state}`, { count })),
        ),
        action &&
          h(
            "a",
            { class: "button", href: url(`/course/practice/${name}`) },
            say(`put_right.action.${action}`),
            h("span", { class: "visually-hidden" }, `: ${title}`),
          ),
      );
    });
  return h("ul", { class: "misreadings" }, items);
}
