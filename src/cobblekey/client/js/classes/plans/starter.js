/** The starter, on the projector. The class predicts each run, and only then sees its trace. */

import { requestWithRetry } from "../../coach/retry.js";
import { showMessage, showProgress, showUnitHeader } from "../../course/frame.js";
import { markedText } from "../../course/prose.js";
import { showQuestion } from "../../course/question.js";
import { ApiError, request } from "../../lib/api.js";
import { find, h, set } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { url } from "../../lib/urls.js";
import { button } from "../../table/dialog.js";
import { classAuth } from "../credentials.js";
import { poll } from "../polling.js";
import { nextButton } from "./next.js";

/** @import { Dashboard, Starter } from "../../lib/schema.js" */

const code = find("main").dataset.code ?? "";
const auth = () => classAuth("teacher", code);
const leave = () => location.replace(url(`/teach/${code}`));
/** @type {Starter} */
let starter;
/** @type {Dashboard | null} */
let dashboard = null;

/**
 * The address holds the place, so a reload comes back to it.
 * @param {number} at
 * @param {boolean | null} [predicted]
 * @returns {unknown}
 */
function show(at, predicted = null) {
  history.replaceState(null, "", `#${at}`);
  const { predictions } = starter;
  if (at >= predictions.length) return showEnd();
  const names = predictions.map(({ unit, step }) => `${unit}.${step}`);
  const codes = [...new Set(names)];
  const { card, run, trace } = predictions[at];
  const skip = () => show(names.lastIndexOf(names[at]) + 1);
  const number = codes.indexOf(names[at]) + 1;
  showProgress("steps", at / predictions.length);
  return showQuestion({
    heading: say("plans.starter.heading", { number, count: codes.length }),
    text: markedText(say(`course.${names[at]}`)),
    aside: button(say("plans.starter.skip"), skip, { kind: "quiet" }),
    card,
    run,
    sameCode: names[at - 1] === names[at],
    outcome: predicted === null ? null : { right: predicted === trace.solved, trace },
    onAnswer: (solves) => show(at, solves),
    onNext: () => show(at + 1),
  });
}

function showEnd() {
  if (!dashboard) return;
  const { game, rules } = starter;
  const problem = h("p", { class: "problem", role: "alert" });
  const buttons = [
    button(say("plans.starter.again"), () => show(0)),
    nextButton(dashboard, { onTaken: leave, withErrors: (work) => withErrorsIn(problem, work) }),
  ];
  if (dashboard.plan.next !== "game") {
    showProgress("steps", 1);
    return showMessage(say("plans.starter.done"), problem, buttons);
  }
  const notes = rules.map((rule) => h("li", null, markedText(say(`course.rule.${rule}`))));
  showProgress("match", 0);
  const body = [problem, h("ol", { class: "unit__rules" }, notes)];
  showMessage(say("plans.starter.rules", { game }), body, buttons);
}

async function begin() {
  starter = await requestWithRetry("GET", "/api/classes/{code}/starter", { ...auth(), slow: true });
  showUnitHeader(starter.title, ["steps", "match"]);
  set(find(".top__home"), { href: url(`/teach/${code}`), "aria-label": say("plans.starter.back") });
  const at = Number(location.hash.slice(1));
  show(Number.isInteger(at) && at > 0 ? at : 0);
}

// Next may be pressed on another device, and then this page makes way for the dashboard.
poll(async () => {
  const before = dashboard;
  try {
    dashboard = await request("GET", "/api/classes/{code}/dashboard", auth());
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (!error.transient) leave();
    return;
  }
  if (dashboard.plan.step !== "starter") leave();
  else if (before?.plan.version !== dashboard.plan.version) await begin();
});
