/** The Next button, and taking a step of the week's plan. */

import { request } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { button, confirm } from "../../table/dialog.js";
import { classAuth } from "../credentials.js";
import { setTask } from "../set-task.js";

/** @import { Dashboard, NewStep } from "../../lib/schema.js" */

/**
 * @typedef {object} StepPage
 * @property {(dashboard: Dashboard) => unknown} onTaken
 * @property {(work: () => Promise<unknown>) => Promise<void>} withErrors
 */

/**
 * @param {Dashboard} dashboard As the teacher saw it. If the class has moved on, nothing is done.
 * @param {NewStep["step"]} step
 * @param {StepPage} page
 */
export function takeStep({ code, plan, round }, step, { onTaken, withErrors }) {
  const take = () =>
    setTask(async (interrupt) => {
      const body = { step, version: plan.version, interrupt };
      const options = { ...classAuth("teacher", code), body };
      await onTaken(await request("POST", "/api/classes/{code}/step", { ...options, slow: true }));
    }, withErrors);
  if (step !== "game" || !round?.running || round.paused) return take();
  confirm(say("classes.progress.end_title"), h("p", null, say("classes.progress.end_help")), {
    no: say("cards.cancel"),
    yes: say("classes.plan.seat"),
    action: take,
  });
}

/**
 * @param {Dashboard} dashboard
 * @param {StepPage} page
 */
export function nextButton(dashboard, page) {
  const step = dashboard.plan.next ?? "end";
  const take = () => takeStep(dashboard, step, page);
  return button(say(`plans.step.${step}.next`), take, { kind: "main" });
}
