/** A few fresh questions on one misreading, each followed by its refutations. */

import { refutationView } from "../check-up/refutation.js";
import { requestWithRetry } from "../coach/retry.js";
import { readProgress, recordMisreading, saveEvidence } from "../learn/course-progress.js";
import { misreadingList } from "../learn/misreading-list.js";
import { afterPractice } from "../learn/misreading-progress.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";
import { sound } from "../table/sound.js";
import { buttonRow, showHeaded, showRuns } from "./ask-screen.js";
import { disablePanel, showMessage } from "./frame.js";
import { markedText } from "./prose.js";
import { newSeed, unlessUnreadable } from "./requests.js";

/** @import { CoursePracticeJson } from "../lib/schema.js" */

/**
 * @typedef {object} PracticeWork
 * @property {number} seed
 * @property {boolean[][]} answers
 * @property {number} seen How many answers' marks have been left behind.
 * @property {unknown} [chosen] The choices so far for the question on show.
 */

/**
 * @typedef {object} Practice
 * @property {string} misreading
 * @property {boolean} isLater Whether a pass would clear it, if it has been practised before.
 * @property {Record<string, unknown> | null} [checkUp] One just taken, whose runs are avoided.
 * @property {any} stored What `save` was last given, if anything.
 * @property {(work: PracticeWork | null) => boolean} save False if the page is being reloaded.
 * @property {(share: number) => void} onProgress
 * @property {() => unknown} onLeave
 */

/** @param {Practice} practice */
export async function showPractice(practice) {
  const { misreading, isLater, checkUp, stored, save, onProgress, onLeave } = practice;
  const readRecord = () => readProgress().misreadings?.[misreading];
  const record = readRecord();
  if (!record) return onLeave();
  const { unit } = record;
  const name = say(`misreading.${misreading}.name`);
  const later = () => button(say("put_right.practice.later"), onLeave);

  /** @param {PracticeWork} work */
  const fetchStatus = ({ seed, answers }) =>
    unlessUnreadable(
      requestWithRetry("POST", "/api/course/{unit}/practice", {
        params: { unit },
        body: { misreading, seed, answers, check_up: checkUp },
      }),
    );

  /** @param {PracticeWork} work */
  async function open(work) {
    disablePanel();
    const status = await fetchStatus(work);
    return status ? moveTo(work, status) : introduce();
  }

  /** @type {(work: PracticeWork, status: CoursePracticeJson) => unknown} */
  const moveTo = (work, status) => save(work) && show(work, status);

  function introduce() {
    const isReturning = readRecord()?.state !== "found";
    const rule = h("span", null, markedText(say(`misreading.${misreading}.rule`)));
    const work = { seed: newSeed(), answers: [], seen: 0 };
    onProgress(0);
    // The rule is not repeated when it returns, since the point is to see whether it has lasted.
    const body = [
      h("p", { class: "unit__text" }, say(`put_right.practice.${isReturning ? "back" : "first"}`)),
      !isReturning && h("p", { class: "unit__aim" }, icon("bulb"), rule),
    ];
    const start = button(say("put_right.practice.start"), () => open(work), { kind: "main" });
    showMessage(name, body, [later(), start]);
  }

  /** @type {(work: PracticeWork, status: CoursePracticeJson) => void} */
  function show(work, status) {
    const { answers, seen } = work;
    const { count, question } = status;
    const heading = say("put_right.practice.question", { name, number: seen + 1, count });
    onProgress(answers.length / count);
    if (seen < answers.length) {
      const next = () => moveTo({ ...work, seen: answers.length }, status);
      return showMarks(heading, status, answers[answers.length - 1].length, next);
    }
    if (!question) return showOutcome(status.passed);
    /** @param {unknown} chosen */
    const onChoose = (chosen) => save({ ...work, chosen });
    showRuns(heading, question, (given) => answer(work, given), { chosen: work.chosen, onChoose });
  }

  /** @type {(work: PracticeWork, given: boolean[]) => Promise<void>} */
  async function answer({ seed, answers, seen }, given) {
    const work = { seed, answers: [...answers, given], seen };
    const status = await fetchStatus(work);
    if (!status) return introduce();
    if (!save(work)) return;
    const before = readRecord();
    if (before && !status.question) {
      recordMisreading(misreading, afterPractice(before, status.passed, isLater));
      // Answers from before a practice no longer say how the child reads.
      if (status.passed) saveEvidence(null);
    }
    sound(status.examples.length === 0 ? "score" : "refuse");
    show(work, status);
  }

  /** @param {boolean} passed */
  function showOutcome(passed) {
    const now = readRecord();
    if (!now) return void onLeave();
    const again = () => open({ seed: newSeed(), answers: [], seen: 0 });
    const buttons = passed
      ? button(say("put_right.go_on"), onLeave, { kind: "main" })
      : [later(), button(say("put_right.practice.again"), again, { kind: "main" })];
    const title = say(`put_right.outcome.${passed ? now.state : "found"}`);
    showMessage(title, misreadingList([[misreading, now]]), buttons);
  }

  return isPracticeWork(stored) ? open(stored) : introduce();
}

/**
 * @param {string} heading
 * @param {CoursePracticeJson} status
 * @param {number} count How many runs were judged.
 * @param {() => unknown} onNext
 */
function showMarks(heading, { examples }, count, onNext) {
  const right = examples.length === 0;
  const tone = right ? "verdict--good" : "verdict--bad";
  const words = say(right ? "put_right.all_right" : "put_right.some_right", {
    right: count - examples.length,
    count,
  });
  const verdict = h(
    "p",
    { class: ["unit__verdict verdict", tone] },
    icon(right ? "check" : "cross"),
    h("b", null, words),
  );
  const next = button(say("unit.next"), onNext, { kind: "main" });
  showHeaded(heading, [verdict, examples.map((one) => refutationView(one))], buttonRow(next));
}

/**
 * The server checks the answers themselves.
 * @param {any} stored
 * @returns {stored is PracticeWork}
 */
const isPracticeWork = (stored) =>
  Array.isArray(stored?.answers) &&
  [stored.answers.length, Math.max(stored.answers.length - 1, 0)].includes(stored.seen);
