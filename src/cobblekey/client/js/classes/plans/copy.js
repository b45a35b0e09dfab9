/** The dialog that copies a week's plan to other classes whose keys this browser has. */

import { ApiError, request } from "../../lib/api.js";
import { fill, h } from "../../lib/dom.js";
import { formatList, say } from "../../lib/i18n.js";
import { openDialog } from "../../table/dialog.js";
import { loadClasses, pageClassCode } from "../credentials.js";

/** @import { WeekPlan } from "../../lib/schema.js" */

/** @param {WeekPlan} shown */
export function openCopy({ week, plan }) {
  const title = say("plans.copy.heading", { week });
  const others = Object.entries(loadClasses("teacher"))
    .filter(([code]) => code !== pageClassCode())
    .map(([code, { token, name = code }]) => {
      return { code, token, name, box: h("input", { type: "checkbox" }) };
    });
  if (others.length === 0) return openDialog("copy", title, h("p", null, say("plans.copy.none")));
  const outcome = h("p", { role: "status" });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const chosen = others.filter(({ box }) => box.checked);
    const copied = [];
    const failures = chosen.length === 0 ? [say("plans.copy.choose")] : [];
    for (const { code, token, name } of chosen) {
      try {
        const options = { params: { code, week }, token, body: plan };
        await request("POST", "/api/classes/{code}/plans/{week}", options);
        copied.push(name);
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        failures.push(say("plans.copy.failed", { name, reason: error.message }));
      }
    }
    fill(outcome, copied.length > 0 && say("plans.copy.done", { names: formatList(copied) }));
    fill(problem, failures.join(" "));
  }

  const boxes = others.map(({ name, box }) => h("label", null, box, h("bdi", null, name)));
  const copy = h("button", { class: "button button--main" }, say("plans.list.copy"));
  return openDialog(
    "copy",
    title,
    h(
      "form",
      { class: "class-page", onsubmit },
      h("p", null, say("plans.copy.help")),
      h("div", { class: "chips" }, boxes),
      outcome,
      problem,
      h("div", { class: "dialog__buttons" }, copy),
    ),
  );
}
