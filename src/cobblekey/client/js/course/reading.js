/** A unit's first two stages: the steps, which teach, and the questions, which are marked. */

import { readProgress } from "../learn/course-progress.js";
import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";
import { showProgress } from "./frame.js";
import { markedText } from "./prose.js";
import { showQuestion } from "./question.js";

/** @import { CourseUnitJson } from "../lib/schema.js" */
/** @import { Stage } from "./stages.js" */
/** @import { Place, Work } from "./work.js" */

/** @typedef {Pick<Work, "place" | "moveTo" | "wasDiscarded">} Reader */

/** @type {Stage} */
export const stepsStage = {
  name: "steps",
  isDone: (unit, work) => work.result !== null || areStepsRead(unit, work),
  show: showStep,
};

/** @type {(unit: CourseUnitJson, reader: Reader) => boolean} */
export const areStepsRead = (unit, { place }) => place.predictions >= unit.predictions.length;

/**
 * @param {CourseUnitJson} unit
 * @param {Reader} reader
 * @param {() => unknown} showScreen
 */
export function showStep(unit, reader, showScreen) {
  /** @param {Partial<Place>} change */
  function moveOn(change) {
    reader.moveTo(change);
    showScreen();
  }
  const { predictions: at, predicted } = reader.place;
  const { step, card, run, trace } = unit.predictions[at];
  const steps = [...new Set(unit.predictions.map((one) => one.step))];
  const skip = () => moveOn({ predictions: unit.predictions.length, predicted: null });
  const mayBeSkipped = at === 0 && unit.id in readProgress().stars;
  const isAfresh = reader.wasDiscarded && at === 0 && predicted === null;
  showProgress("steps", (at + Number(predicted !== null)) / unit.predictions.length);
  return showQuestion({
    heading: say("unit.step", { number: steps.indexOf(step) + 1, count: steps.length }),
    text: markedText(say(`course.${unit.id}.${step}`)),
    notice: isAfresh ? say("unit.started_afresh") : undefined,
    aside: mayBeSkipped && button(say("unit.skip"), skip, { kind: "quiet" }),
    card,
    run,
    sameCode: unit.predictions[at - 1]?.step === step,
    outcome: predicted === null ? null : { right: predicted === trace.solved, trace },
    onAnswer: (solves) => moveOn({ predicted: solves }),
    onNext: () => moveOn({ predictions: at + 1, predicted: null }),
  });
}

/** @type {Stage} */
export const questionsStage = {
  name: "questions",
  isDone: (unit, work) => work.result !== null || work.place.questions >= unit.questions,
  show(unit, work, showScreen) {
    /** @param {number} questions */
    function moveOn(questions) {
      work.moveTo({ questions });
      showScreen();
    }
    const at = work.place.questions;
    const outcome = work.answerCount > at ? work.answered : null;
    const question = outcome ?? work.question;
    if (!question) return moveOn(unit.questions);
    showProgress("questions", work.answerCount / unit.questions);
    return showQuestion({
      heading: say("unit.question", { number: at + 1, count: unit.questions }),
      text: at === 0 ? say("unit.questions_begin") : null,
      notice: question.is_review ? say("unit.review") : undefined,
      card: question.card,
      run: question.run,
      outcome,
      async onAnswer(solves) {
        await work.answer(solves);
        showScreen();
      },
      onNext: () => moveOn(work.answerCount),
    });
  },
};
