/** Set writing on a pupil's page: a link to the next exercise, which needs a page to itself. */

import { say } from "../../lib/i18n.js";
import { button } from "../../table/dialog.js";
import { itemAddress } from "./links.js";

/** @import { NextExercise, PupilTask } from "../../lib/schema.js" */

/**
 * @param {string} code The class's.
 * @param {PupilTask} task
 * @param {NextExercise} next
 */
export function exerciseLink(code, { number, done, count }, next) {
  const name = say(`exercise.kind.${next.exercise}.name`);
  const label = say("writing.numbered", { name, number: done + 1, count });
  return button(label, itemAddress(code, number, next), {
    kind: "main",
    icon: "pencil",
  });
}
