/** A unit's writing: one exercise of each kind. Any may be skipped, and none changes the stars. */

import { say } from "../lib/i18n.js";
import { button } from "../table/dialog.js";
import { openExercise } from "../writing/practice.js";
import { buttonRow, showHeaded } from "./ask-screen.js";
import { showProgress } from "./frame.js";

/** @import { Stage } from "./stages.js" */
/** @import { Work } from "./work.js" */

const NAME = "writing";
const KINDS = ["order", "fix", "write"];

/** @type {Stage} */
export const writingStage = {
  name: NAME,
  isDone: (_, work) => read(work).at >= KINDS.length,
  async show(unit, work, showScreen) {
    const { at, solved } = read(work);
    const params = { kind: KINDS[at], unit: unit.id, seed: work.attempt.seed };
    const goOn = () => read(work).at === at && work.saveStage(NAME, { at: at + 1 }) && showScreen();
    const skip = button(say("writing.skip"), goOn);
    const { element, checkButton } = await openExercise(params, () => {
      if (read(work).at === at && work.saveStage(NAME, { at, solved: true })) showSolved();
    });

    function showSolved() {
      if (!skip.isConnected) return;
      skip.remove();
      checkButton.classList.remove("button--main");
      checkButton.after(button(say("unit.next"), goOn, { kind: "main" }));
    }

    showProgress(NAME, at / KINDS.length);
    const name = say(`exercise.kind.${params.kind}.name`);
    const title = say("writing.numbered", { name, number: at + 1, count: KINDS.length });
    showHeaded(title, element, buttonRow(skip, checkButton));
    if (solved) showSolved();
  },
};

/** @param {Work} work */
function read(work) {
  const { at, solved } = work.readStage(NAME) ?? {};
  return { at: Number.isInteger(at) && at > 0 ? at : 0, solved: solved === true };
}
