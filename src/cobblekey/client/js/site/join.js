/** Going to a table or a class by its code. A mistyped code stays in the box, to be corrected. */

import { ApiError, request } from "../lib/api.js";
import { find, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { loadTable } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { joinIfRematch } from "../table/rematch-link.js";

export function setUpJoining() {
  const form = find("#join");
  const field = /** @type {HTMLInputElement} */ (find("#code"));
  const problem = find("#join-problem");
  const count = Number(field.dataset.length);

  form.onsubmit = async (event) => {
    event.preventDefault();
    const code = codeIn(field.value.normalize("NFKC"));
    await withErrorsIn(problem, async () => {
      if (code.length !== count) {
        problem.textContent = say("site.join.length", { count });
        return;
      }
      const ticket = seatTicketIn(field.value);
      location.assign(ticket ? url(`/t/${code}${ticket}`) : await pageFor(code));
    });
    set(field, { "aria-invalid": problem.textContent !== "" });
    if (problem.textContent) field.focus();
  };
  set(find("button", form), { disabled: false });
}

/** @param {string} code */
async function pageFor(code) {
  try {
    return (await request("GET", "/api/codes/{code}", { params: { code } })).path;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    // A private table is found only with a token, perhaps one from the game before it.
    await joinIfRematch(code);
    if (!loadTable(code)) throw error;
    return url(`/t/${code}`);
  }
}

/** @param {string} typed It may be a link that moves a seat. */
function seatTicketIn(typed) {
  return /#seat=[\w-]+/.exec(typed)?.[0] ?? "";
}

/** @param {string} typed A code in any case and with any spacing, or a whole invitation link. */
function codeIn(typed) {
  const code = /\/[tc]\/(\w+)/.exec(typed)?.[1] ?? typed;
  return code.replace(/[^a-z0-9]/gi, "").toUpperCase();
}
