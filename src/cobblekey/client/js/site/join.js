/** Going to a table or a class by its code. A mistyped code stays in the box, to be corrected. */

import { request } from "../lib/api.js";
import { find, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";

export function setUpJoining() {
  const form = find("#join");
  const field = /** @type {HTMLInputElement} */ (find("#code"));
  const problem = find("#join-problem");
  const count = Number(field.dataset.length);

  form.onsubmit = async (event) => {
    event.preventDefault();
    const code = codeIn(field.value);
    await withErrorsIn(problem, async () => {
      if (code.length !== count) {
        problem.textContent = say("site.join.length", { count });
        return;
      }
      const { path } = await request("GET", "/api/codes/{code}", { params: { code } });
      location.assign(path);
    });
    set(field, { "aria-invalid": problem.textContent !== "" });
    if (problem.textContent) field.focus();
  };
  set(find("button", form), { disabled: false });
}

/** @param {string} typed A code in any case and with any spacing, or a whole invitation link. */
function codeIn(typed) {
  const code = /\/[tc]\/(\w+)/.exec(typed)?.[1] ?? typed;
  return code.replace(/[^a-z0-9]/gi, "").toUpperCase();
}
