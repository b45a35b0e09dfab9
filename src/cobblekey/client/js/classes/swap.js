/** Swapping two pupils between tables that are in play. */

import { request } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { confirm } from "../table/dialog.js";

/** @import { TeacherPage } from "./dashboard.js" */

/** @param {TeacherPage} page */
export function offerSwap(page) {
  const { pupils, round } = page.dashboard;
  const names = new Map(pupils.map(({ pupil, name }) => [pupil, name]));
  const tables = (round?.tables ?? []).flatMap(({ code, over, seats }, at) => {
    const seated = seats.flatMap(({ pupil }) => pupil ?? []);
    return over ? [] : { code, seated, label: say("classes.progress.table", { number: at + 1 }) };
  });
  const first = h("select", { class: "field" });
  const second = h("select", { class: "field" });
  /** @param {HTMLSelectElement} menu */
  const tableOf = (menu) => tables.find(({ seated }) => seated.includes(Number(menu.value)));

  /** @param {typeof tables} some */
  const choices = (some) =>
    some.map(({ label, seated }) =>
      h(
        "optgroup",
        { label },
        seated.map((value) => h("option", { value }, names.get(value))),
      ),
    );
  const fillSecond = () => fill(second, choices(tables.filter((one) => one !== tableOf(first))));
  fill(first, choices(tables));
  fillSecond();
  first.onchange = fillSecond;

  function swap() {
    const body = {
      pupils: [first, second].map(({ value }) => Number(value)),
      tables: [first, second].map((menu) => tableOf(menu)?.code ?? ""),
    };
    return page.update(request("POST", "/api/classes/{code}/swap", { ...page.auth(), body }));
  }

  const fields = h(
    "div",
    { class: "fields" },
    h("label", null, say("groups.swap.first"), first),
    h("label", null, say("groups.swap.second"), second),
  );
  confirm(say("groups.swap.title"), [h("p", null, say("groups.swap.help")), fields], {
    no: say("cards.cancel"),
    yes: say("groups.swap.yes"),
    action: swap,
  });
}
