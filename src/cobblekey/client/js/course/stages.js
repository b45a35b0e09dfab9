/** The stages of a unit, in order. */

import { checkUpStage } from "./check-up.js";
import { matchStage } from "./match.js";
import { questionsStage, stepsStage } from "./reading.js";
import { writingStage } from "./writing.js";

/** @import { CourseUnitJson } from "../lib/schema.js" */
/** @import { Work } from "./work.js" */

/**
 * @typedef {object} Stage
 * @property {string} name The progress bar shows the message `unit.stage.NAME`.
 * @property {(unit: CourseUnitJson, work: Work) => boolean} isDone
 * @property {(unit: CourseUnitJson, work: Work, showScreen: () => unknown) => unknown} show
 *   It stores each change in `work`, and then calls `showScreen`.
 */

/** @type {Stage[]} */
export const STAGES = [stepsStage, questionsStage, matchStage, writingStage, checkUpStage];
