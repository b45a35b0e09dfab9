/** The dashboard's panel for this week's plan: its steps, and Next. */

import { ApiError, request } from "../../lib/api.js";
import { find, h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { patch } from "../../lib/patch.js";
import { url } from "../../lib/urls.js";
import { button, confirm } from "../../table/dialog.js";
import { nextButton, takeStep } from "./next.js";

/** @import { Dashboard, WeekPlan, WordedStep } from "../../lib/schema.js" */
/** @import { TeacherPage } from "../dashboard.js" */
/** @import { StepPage } from "./next.js" */

/**
 * The plans' words, as they were at a version of the class's place in them.
 * @type {{version: number, plans: WeekPlan[]} | null}
 */
let loaded = null;

/** @param {TeacherPage} page */
export async function showWeek(page) {
  const { version } = page.dashboard.plan;
  if (loaded?.version !== version) {
    try {
      const { plans } = await request("GET", "/api/classes/{code}/plans", page.auth());
      loaded = { version, plans };
    } catch (error) {
      // The next poll tries again, or says what is wrong.
      if (error instanceof ApiError) return;
      throw error;
    }
  }
  const { dashboard } = page;
  if (loaded.version !== dashboard.plan.version) return;
  const panel = find("#week");
  panel.hidden = false;
  patch(panel, content(dashboard, loaded.plans[dashboard.plan.week - 1], stepPage(page)));
}

/**
 * @param {TeacherPage} page
 * @returns {StepPage}
 */
function stepPage(page) {
  return {
    withErrors: page.withErrors,
    onTaken(dashboard) {
      if (dashboard.plan.step === "starter") location.assign(starterUrl(dashboard));
      return page.update(Promise.resolve(dashboard));
    },
  };
}

/** @param {Dashboard} dashboard */
function starterUrl({ code }) {
  return url(`/teach/${code}/starter`);
}

/**
 * @param {Dashboard} dashboard
 * @param {WeekPlan} week
 * @param {StepPage} page
 */
function content(dashboard, week, page) {
  const { step } = dashboard.plan;
  const now = dashboard.lesson_began === null ? null : step;
  const instructions = week.steps.find((one) => one.step === now)?.instructions;
  return [
    h("h2", null, say("plans.heading", week)),
    h("p", null, instructions ?? week.objective),
    h(
      "ol",
      { class: "plan-steps" },
      week.steps.map((one) => stepItem(dashboard, week, one, page)),
    ),
    step && !now && h("p", { class: "muted" }, say("plans.run.stopped")),
    !step && week.taught !== null && h("p", { class: "muted" }, say("plans.run.taught")),
    h(
      "div",
      { class: "buttons", "data-key": "buttons" },
      nextButton(dashboard, page),
      now === "starter" &&
        button(say("plans.run.show_starter"), starterUrl(dashboard), { icon: "eye" }),
    ),
  ];
}

/**
 * @param {Dashboard} dashboard
 * @param {WeekPlan} week
 * @param {WordedStep} item
 * @param {StepPage} page
 */
function stepItem(dashboard, { steps }, { step, minutes }, page) {
  const { plan, lesson_began } = dashboard;
  const order = steps.map((one) => one.step);
  const isNow = step === plan.step && lesson_began !== null;
  const isDone = !isNow && (plan.next === null || order.indexOf(step) < order.indexOf(plan.next));
  const name = say(`plans.step.${step}.name`);
  const time = isNow
    ? say("plans.run.so_far", { done: Math.floor((plan.seconds ?? 0) / 60), count: minutes })
    : say("plans.minutes", { count: minutes });
  const goTo = () =>
    confirm(say("plans.run.go_title"), h("p", null, say("plans.run.go_help", { step: name })), {
      no: say("cards.cancel"),
      yes: say("plans.run.go"),
      action: () => takeStep(dashboard, step, page),
    });
  return h(
    "li",
    { "aria-current": isNow ? "step" : null, "data-key": step },
    h(
      "button",
      { type: "button", onclick: goTo },
      h("b", null, isDone && icon("check"), name),
      " ",
      h("small", null, time),
    ),
  );
}
