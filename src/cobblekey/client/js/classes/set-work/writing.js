/** Set writing on a pupil's page: a link to the next exercise, which needs a page to itself. */

import { say } from "../../lib/i18n.js";
import { url } from "../../lib/urls.js";
import { button } from "../../table/dialog.js";

/** @import { NextExercise, PupilTask } from "../../lib/schema.js" */

/**
 * @param {string} code The class's.
 * @param {PupilTask} task
 * @param {NextExercise} next
 */
export function exerciseLink(code, { number, done, count }, { item, exercise }) {
  const name = say(`exercise.kind.${exercise}.name`);
  const label = say("writing.numbered", { name, number: done + 1, count });
  return button(label, url(`/c/${code}/writing/${number}/${item}`), {
    kind: "main",
    icon: "pencil",
  });
}
