/** A unit's last stage: the check-up, the refutations of its wrong answers, and then practice. */

import { refutationView } from "../check-up/refutation.js";
import { sendUnitWork } from "../classes/course-sync.js";
import { requestWithRetry } from "../coach/retry.js";
import { readProgress, recordFinish, recordMisreading } from "../learn/course-progress.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";
import { buttonRow, showHeaded, showRuns } from "./ask-screen.js";
import { disablePanel, showMessage, showProgress } from "./frame.js";
import { showPractice } from "./practice.js";
import { unlessUnreadable } from "./requests.js";

/** @import { CourseAdviceJson, CourseCheckUpJson } from "../lib/schema.js" */
/** @import { Stage } from "./stages.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} CheckUpWork
 * @property {Record<string, unknown> | null} checkUp As the server last sent it.
 * @property {unknown} chosen The choices so far for the question on show.
 * @property {number} seen The screens of advice left behind: the summary, then each example.
 * @property {string[]} found
 * @property {string[] | null} toPractise Null until the advice has been left behind.
 * @property {unknown} practice The work on the first of those.
 */

const NAME = "check_up";
/** How many misreadings from before come back in one unit. */
const MAX_RETURNING = 2;
/** How much of the progress bar the questions and the advice take. Practice has the rest. */
const ASKED = 0.6;
const ADVISED = 0.7;

/** @type {Stage} */
export const checkUpStage = {
  name: NAME,
  isDone: (_, work) => read(work).toPractise?.length === 0,
  show(unit, work, showScreen) {
    const { checkUp, toPractise, practice } = read(work);
    if (!toPractise) return showCheckUp(unit.id, work, showScreen);
    const [misreading, ...rest] = toPractise;
    return showPractice({
      misreading,
      isLater: true,
      checkUp,
      stored: practice,
      save: (practice) => save(work, { practice }),
      onProgress: (share) =>
        showProgress(NAME, ADVISED + (share * (1 - ADVISED)) / (rest.length + 1)),
      onLeave: () => save(work, { toPractise: rest, practice: null }) && showScreen(),
    });
  },
};

/**
 * @param {string} unit
 * @param {Work} work
 * @param {() => unknown} showScreen
 */
function showCheckUp(unit, work, showScreen) {
  /** @param {boolean[]} [answers] */
  async function send(answers) {
    disablePanel();
    const body = { attempt: work.attempt, check_up: read(work).checkUp, answers };
    const status = await unlessUnreadable(
      requestWithRetry("POST", "/api/course/{unit}/check-up", { params: { unit }, body }),
    );
    if (!status) return work.saveStage(NAME, null) && introduce(say("put_right.check_up.afresh"));
    const found = status.advice?.findings.map(({ misreading }) => misreading) ?? [];
    const change = answers ? { chosen: null, found } : {};
    if (!save(work, { ...change, checkUp: status.check_up })) return;
    if (status.advice && answers) recordFinish(unit, status.check_up);
    if (status.advice)
      await sendUnitWork(unit, { attempt: work.attempt, check_up: status.check_up });
    for (const name of answers ? found : []) {
      recordMisreading(name, { state: "found", unit, at: Date.now() });
    }
    show(status);
  }

  /** @param {string} [notice] */
  function introduce(notice) {
    showProgress(NAME, 0);
    const body = [
      notice && h("p", { class: "unit__notice" }, icon("undo"), notice),
      h("p", { class: "unit__text" }, say("put_right.check_up.about")),
      h("p", { class: "unit__aim" }, icon("star"), say("put_right.check_up.no_stars")),
    ];
    const start = button(say("put_right.check_up.start"), () => send(), { kind: "main" });
    showMessage(say("put_right.check_up.title"), body, start);
  }

  /** @param {CourseCheckUpJson} status */
  function show({ check_up, most_questions: most, question, advice }) {
    if (advice) return showAdvice(advice);
    if (!question) return;
    const number = check_up.asked.length + 1;
    showProgress(NAME, (ASKED * (number - 1)) / most);
    showRuns(say("put_right.check_up.question", { number, most }), question, send, {
      chosen: read(work).chosen,
      onChoose: (chosen) => save(work, { chosen }),
    });
  }

  /** @param {CourseAdviceJson} advice */
  function showAdvice(advice) {
    const { seen, found } = read(work);
    const { examples } = advice;
    const practise = () => save(work, { toPractise: plan(found) }) && showScreen();
    const next = () =>
      seen < examples.length ? save(work, { seen: seen + 1 }) && showAdvice(advice) : practise();
    showProgress(NAME, ASKED + ((ADVISED - ASKED) * seen) / (examples.length + 1));
    const example = examples[seen - 1];
    if (!example) return showSummary(advice, next);
    const maySkip = seen >= found.length && seen < examples.length;
    showHeaded(
      say("put_right.check_up.example", { number: seen, count: examples.length }),
      refutationView(example),
      buttonRow(
        maySkip && button(say("put_right.check_up.skip"), practise),
        button(say("unit.next"), next, { kind: "main" }),
      ),
    );
  }

  return read(work).checkUp ? send() : introduce();
}

/**
 * @param {CourseAdviceJson} advice
 * @param {() => unknown} onNext
 */
function showSummary({ right, count, is_guessing, findings, examples }, onNext) {
  let outlook = right === count ? "perfect" : "slips";
  if (is_guessing) outlook = "guessing";
  if (findings.length > 0) outlook = "found";
  const items = findings.map(({ misreading, times, chances }) =>
    h(
      "li",
      { "data-misreading": misreading },
      icon("flag"),
      h(
        "div",
        null,
        h("b", null, say(`misreading.${misreading}.name`)),
        h("p", null, say("put_right.check_up.times", { times, chances })),
      ),
    ),
  );
  const body = [
    h("p", { class: "unit__text" }, say(`put_right.check_up.${outlook}`, { count: items.length })),
    items.length > 0 && h("ul", { class: "misreadings" }, items),
  ];
  const label = say(examples.length > 0 ? "put_right.check_up.see_why" : "put_right.go_on");
  const title = say("put_right.some_right", { right, count });
  showMessage(title, body, button(label, onNext, { kind: "main" }));
}

/**
 * What was just found, and then those from before that have waited longest.
 * @param {string[]} found
 */
function plan(found) {
  const returning = Object.entries(readProgress().misreadings ?? {})
    .filter(([name, { state }]) => state !== "cleared" && !found.includes(name))
    .sort(([, one], [, other]) => one.at - other.at)
    .slice(0, MAX_RETURNING);
  return [...found, ...returning.map(([name]) => name)];
}

/**
 * @param {Work} work
 * @returns {CheckUpWork}
 */
function read(work) {
  const { checkUp = null, chosen, seen, found, toPractise, practice } = work.readStage(NAME) ?? {};
  return {
    checkUp,
    chosen,
    seen: Number.isInteger(seen) && seen > 0 ? seen : 0,
    found: Array.isArray(found) ? found.map(String) : [],
    toPractise: Array.isArray(toPractise) ? toPractise.map(String) : null,
    practice,
  };
}

/**
 * @param {Work} work
 * @param {Partial<CheckUpWork>} change
 */
function save(work, change) {
  return work.saveStage(NAME, { ...read(work), ...change });
}
