/** The Plans tab: each week's plan, to teach, change, copy or print. */

import { request, requestFile } from "../../lib/api.js";
import { find, h } from "../../lib/dom.js";
import { saveFile } from "../../lib/download.js";
import { withErrorsIn } from "../../lib/errors.js";
import { formatDate, say } from "../../lib/i18n.js";
import { usualPaper } from "../../lib/paper.js";
import { patch } from "../../lib/patch.js";
import { url } from "../../lib/urls.js";
import { button } from "../../table/dialog.js";
import { classAuth, pageClassCode } from "../credentials.js";
import { openCopy } from "./copy.js";
import { openEditor } from "./editor.js";

/** @import { PlanList, WeekPlan } from "../../lib/schema.js" */

const code = pageClassCode();
const problem = find("#problem");

/** @param {() => Promise<unknown>} work */
async function withErrors(work) {
  await withErrorsIn(problem, work);
  if (problem.textContent) problem.scrollIntoView({ block: "center" });
}

/** @param {number} week */
function about(week) {
  return { ...classAuth("teacher"), params: { code, week } };
}

async function load() {
  const list = await request("GET", "/api/classes/{code}/plans", classAuth("teacher"));
  show(list);
  return list.plans;
}

/** @param {number} week */
async function teach(week) {
  await request("POST", "/api/classes/{code}/plans/{week}/choose", about(week));
  location.assign(url(`/teach/${code}`));
}

/**
 * The plan is read afresh, in case another device has changed it.
 * @param {number} week
 */
async function change(week) {
  await openEditor((await load())[week - 1], async (body) =>
    show(await request("POST", "/api/classes/{code}/plans/{week}", { ...about(week), body })),
  );
}

/** @param {number} week */
async function copy(week) {
  openCopy((await load())[week - 1]);
}

/** @param {number} week */
async function print(week) {
  const options = { ...about(week), body: { paper: usualPaper() } };
  const file = await requestFile("POST", "/api/classes/{code}/plans/{week}/print", options);
  saveFile(file.content, file.name);
}

/**
 * @param {WeekPlan} shown
 * @param {boolean} isCurrent
 */
function card({ week, plan, ready, title, objective, steps, taught }, isCurrent) {
  const marks = [
    say("plans.week", { week }),
    isCurrent && say("plans.list.current"),
    taught !== null && say("plans.list.taught", { date: formatDate(taught * 1000) }),
    JSON.stringify(plan) !== JSON.stringify(ready) && say("plans.list.changed"),
  ];
  /** @type {(name: string, act: (week: number) => Promise<void>) => HTMLElement} */
  const action = (name, act) =>
    button(say(`plans.list.${name}`), () => withErrors(() => act(week)));
  const stepItems = steps.map(({ step, minutes }) =>
    h(
      "li",
      null,
      h("b", null, say(step === "game" ? `game.${plan.game}` : `plans.step.${step}.name`)),
      " ",
      h("small", null, say("plans.minutes", { count: minutes })),
    ),
  );
  return h(
    "li",
    { class: "panel box", "aria-current": isCurrent ? "true" : null, "data-key": week },
    h("p", { class: "eyebrow" }, marks.filter(Boolean).join(" · ")),
    h("h2", { dir: "auto" }, title),
    h("p", { dir: "auto" }, objective),
    h("ol", { class: "plan-steps" }, stepItems),
    h(
      "div",
      { class: "buttons" },
      action("change", change),
      action("copy", copy),
      action("print", print),
      !isCurrent && action("teach", teach),
    ),
  );
}

/** @param {PlanList} list */
function show({ week, plans }) {
  patch(
    find("#plans"),
    plans.map((one) => card(one, one.week === week)),
  );
}

withErrors(load);
