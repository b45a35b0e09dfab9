/** Whether a lesson is on, and the button that ends it. */

import { find, h } from "../lib/dom.js";
import { LOCALE, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, confirm } from "../table/dialog.js";
import { sendOrder } from "./progress.js";

/** @import { TeacherPage } from "./dashboard.js" */

/** @param {TeacherPage} page */
export function showLessonBar(page) {
  const { lessons, lesson_began } = page.dashboard;
  const bar = find("#lesson-bar");
  if (lesson_began === null) {
    return patch(bar, h("p", null, say("classes.lesson.off", { number: lessons + 1 })));
  }
  const time = new Date(lesson_began * 1000).toLocaleTimeString(LOCALE, { timeStyle: "short" });
  const end = () =>
    confirm(say("classes.lesson.end_title"), h("p", null, say("classes.lesson.end_help")), {
      no: say("cards.cancel"),
      yes: say("classes.lesson.end"),
      action: () => sendOrder(page, "end_lesson"),
    });
  patch(
    bar,
    h("p", null, h("b", null, say("classes.lesson.on", { number: lessons, time }))),
    button(say("classes.lesson.end"), end),
  );
}
