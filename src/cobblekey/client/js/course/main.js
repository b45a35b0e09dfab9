/** A unit of the course: its steps, its questions, its match and its result, a screen at a time. */

import { requestWithRetry } from "../coach/retry.js";
import { readProgress } from "../learn/course-progress.js";
import { find } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";
import { showMessage, showProgress, showUnitHeader } from "./frame.js";
import { playMatch, rulesList } from "./match.js";
import { markedText } from "./prose.js";
import { showQuestion } from "./question.js";
import { showResult } from "./result.js";
import { openWork } from "./work.js";

const params = { unit: find("main").dataset.code ?? "" };
showUnitHeader(params.unit);
const [unit, work] = await Promise.all([
  requestWithRetry("GET", "/api/course/{unit}", { params }),
  openWork(params.unit),
]);
let notice = work.wasDiscarded ? say("unit.started_afresh") : undefined;

/** The stored work alone decides the screen, so a reload comes back to the same one. */
function showScreen() {
  const { place, result } = work;
  if (result) return showResult(unit, result, tryAgain);
  if (place.predictions < unit.predictions.length) return showPrediction();
  if (place.questions < unit.questions) return showMarkedQuestion();
  if (!place.playing) return showRules();
  return playMatch(unit, work, showScreen);
}

/** @param {Partial<import("./work.js").Place>} change */
function moveOn(change) {
  notice = undefined;
  work.moveTo(change);
  showScreen();
}

function showPrediction() {
  const { predictions: at, predicted } = work.place;
  const { step, card, run, trace } = unit.predictions[at];
  const steps = [...new Set(unit.predictions.map((one) => one.step))];
  const sameStep = unit.predictions[at - 1]?.step === step;
  const skip = () => moveOn({ predictions: unit.predictions.length, predicted: null });
  const mayBeSkipped = at === 0 && unit.id in readProgress().stars;
  showProgress("steps", (at + Number(predicted !== null)) / unit.predictions.length);
  return showQuestion({
    heading: say("unit.step", { number: steps.indexOf(step) + 1, count: steps.length }),
    text: markedText(say(`course.${unit.id}.${step}`)),
    notice,
    aside: mayBeSkipped && button(say("unit.skip"), skip, { kind: "quiet" }),
    card,
    run,
    sameCode: sameStep,
    outcome: predicted === null ? null : { right: predicted === trace.solved, trace },
    onAnswer: (solves) => moveOn({ predicted: solves }),
    onNext: () => moveOn({ predictions: at + 1, predicted: null }),
  });
}

function showMarkedQuestion() {
  const at = work.place.questions;
  const outcome = work.answerCount > at ? work.answered : null;
  const question = outcome ?? work.question;
  if (!question) return moveOn({ questions: unit.questions });
  const introduction = at === 0 ? say("unit.questions_begin") : null;
  showProgress("questions", work.answerCount / unit.questions);
  return showQuestion({
    heading: say("unit.question", { number: at + 1, count: unit.questions }),
    text: introduction,
    notice: question.is_review ? say("unit.review") : undefined,
    card: question.card,
    run: question.run,
    outcome,
    async onAnswer(solves) {
      await work.answer(solves);
      showScreen();
    },
    onNext: () => moveOn({ questions: work.answerCount }),
  });
}

function showRules() {
  showProgress("match", 0);
  const start = button(say("unit.match.start"), () => moveOn({ playing: true }), { kind: "main" });
  showMessage(say("unit.match.title", { game: unit.game }), rulesList(unit), start);
}

function tryAgain() {
  work.forgetResult();
  location.reload();
}

showScreen();
