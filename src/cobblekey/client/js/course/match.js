/** A unit's match, on the practice board, with the coach's strip saying what to do next. */

import { whyButton } from "../check-up/why.js";
import { readProgress } from "../learn/course-progress.js";
import { ApiError } from "../lib/api.js";
import { find, h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { showCoach } from "../table/coach.js";
import { button, closeDialog, confirm, openDialog } from "../table/dialog.js";
import { createHintSteps } from "../table/hints.js";
import { openPractice } from "../table/practice.js";
import { setPlaying, showMessage, showProgress } from "./frame.js";
import { endMessage, instruction, SEAT } from "./instructions.js";
import { markedText } from "./prose.js";
import { showResult } from "./result.js";

/** @import { CardView } from "../boards/cards/types.js" */
/** @import { CourseUnitJson, ExampleJson } from "../lib/schema.js" */
/** @import { Table } from "../table/types.js" */
/** @import { Stage } from "./stages.js" */
/** @import { Work } from "./work.js" */

/** The copies of a card have its id with a letter after it. */
const COPY_LETTER = /[a-z]+$/;
const RESULT_SEEN = "result seen";

/** @type {Stage} */
export const matchStage = {
  name: "match",
  isDone: (_, work) => work.result !== null && work.readStage("match") === RESULT_SEEN,
  show(unit, work, showScreen) {
    const goOn = () => work.saveStage("match", RESULT_SEEN) && showScreen();
    if (work.result) return showResult(unit, work.result, work.startAgain, goOn);
    if (work.place.playing) return playMatch(unit, work, showScreen);
    function start() {
      work.moveTo({ playing: true });
      showScreen();
    }
    showProgress("match", 0);
    const go = button(say("unit.match.start"), start, { kind: "main" });
    showMessage(say("unit.match.title", { game: unit.game }), rulesList(unit), go);
  },
};

/**
 * @param {CourseUnitJson} unit
 * @param {Work} work
 * @param {() => unknown} onLeave The match is over, and the child has asked for the result.
 */
async function playMatch(unit, work, onLeave) {
  let solved = readProgress().solved;
  /** @type {string[]} */
  let draft = [];
  let wasRefused = false;
  let isSending = false;
  /** @type {ExampleJson | null} The last refusal, if a misreading explains it. */
  let refuted = null;
  /** @type {Table<CardView> | undefined} */
  let shown;
  /** @type {ReturnType<typeof createHintSteps> | undefined} */
  let hints;

  /** @param {string} card */
  const isRevealed = (card) => solved.includes(card.replace(COPY_LETTER, ""));

  function instruct() {
    if (!shown || !hints || hints.isOpen) return;
    if (shown.is_over) {
      const buttons = button(say("unit.match.stars"), leave, { kind: "main" });
      return showCoach({ ...endMessage(shown), buttons });
    }
    if (wasRefused && refuted) return showCoach(refutationMessage(refuted));
    const titleOf = (/** @type {string} */ card) =>
      isRevealed(card) ? practice.board.name?.(card) : undefined;
    showCoach(instruction(shown, { guided: unit.introduces_game, draft, wasRefused, titleOf }));
  }

  function leave() {
    practice.close();
    onLeave();
  }

  /** @param {string} move */
  async function submit(move) {
    isSending = true;
    const { refusal, example, replies } = await work.move(move);
    refuted = example;
    if (refusal) throw new ApiError(422, refusal);
    solved = readProgress().solved;
    return { replies, record: work.record };
  }

  /** @param {() => unknown} take */
  function confirmHint(take) {
    if (!shown?.myTurn) return;
    if (shown.view.phase !== "play") return take();
    const choice = { no: say("cards.passing.no"), yes: say("unit.hint.take"), action: take };
    confirm(say("unit.hint.title"), h("p", null, say("unit.hint.cost")), choice);
  }

  const showRules = () => openRules(unit);
  const practice = await openPractice({
    record: work.record,
    seat: SEAT,
    title: say(`course.${unit.id}.title`),
    help: "read",
    hints: true,
    menuItems: [{ icon: "book", label: say("unit.match.rules"), action: showRules }],
    isRevealed,
    submit,
    onTable(table) {
      shown = /** @type {Table<CardView>} */ (table);
      draft = [];
      wasRefused = false;
      isSending = false;
      hints?.sync();
      instruct();
      if (table.is_over) find(".coach button").focus();
    },
    onDraft(newer) {
      draft = newer;
      wasRefused = false;
      instruct();
    },
    onRefusedMove() {
      wasRefused = true;
      isSending = false;
      instruct();
    },
  });
  setPlaying(true);
  find(".top__hint").after(rulesButton(showRules));
  hints = createHintSteps(practice.board, {
    table: () => shown ?? practice.table,
    fetchClue: async (step) => (await work.hint(step)).clue,
    // Behind a move that is on its way, a hint would be charged to the next turn.
    attempt: (request) => (isSending ? null : request()),
    confirmFirst: confirmHint,
    restoreCoach: instruct,
  });
  hints.sync();
}

/** @param {ExampleJson} example */
function refutationMessage(example) {
  const text = example.refutation.misreading?.sentence.replaceAll("`", "") ?? "";
  return { text, buttons: whyButton(example) };
}

/** @param {CourseUnitJson} unit */
function rulesList({ rules }) {
  const notes = rules.map((rule) => h("li", null, markedText(say(`course.rule.${rule}`))));
  return [
    h("ol", { class: "unit__rules" }, notes),
    h("p", { class: "unit__aim" }, icon("star"), say("unit.match.aim")),
  ];
}

/** @param {CourseUnitJson} unit */
function openRules(unit) {
  const back = button(say("unit.match.back"), closeDialog, { kind: "main" });
  const buttons = h("div", { class: "dialog__buttons" }, back);
  openDialog("unit-rules", say("unit.match.rules"), rulesList(unit), buttons);
}

/** @param {() => unknown} onclick */
function rulesButton(onclick) {
  const label = say("unit.match.rules");
  const look = { type: "button", class: "button button--quiet unit-rules", "aria-label": label };
  return h("button", { ...look, onclick }, icon("book"), h("span", null, label));
}
