/** Setting a task, which asks first if that would cut off or restart any pupil. */

import { ApiError } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { confirm } from "../table/dialog.js";

/**
 * @param {(interrupt: boolean) => Promise<unknown>} send Sets it, and shows the outcome.
 * @param {(work: () => Promise<unknown>) => Promise<void>} withErrors
 */
export function setTask(send, withErrors) {
  return withErrors(async () => {
    try {
      await send(false);
    } catch (error) {
      if (!(error instanceof ApiError) || error.code !== "task_under_way") throw error;
      const warning = h("p", null, error.message, " ", say("class_check.replace.help"));
      confirm(say("class_check.replace.title"), warning, {
        no: say("class_check.replace.no"),
        yes: say("class_check.replace.yes"),
        action: () => withErrors(() => send(true)),
      });
    }
  });
}
