/** Making a class, and reopening one. */

import { randomKey, request } from "../lib/api.js";
import { fill, find, h, set } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { attempt } from "../site/create-table.js";
import { button } from "../table/dialog.js";
import { held, hold } from "./keys.js";

const [form, problem] = [find("#create"), find("#problem")];
const name = /** @type {HTMLInputElement} */ (find("#name"));
const pageKey = randomKey();

/**
 * @param {{code: string, key: string}} made
 * @param {string} name
 */
function enter({ code, key }, name) {
  hold("teacher", code, { token: key, name });
  location.assign(`/teach/${code}`);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const body = { name: name.value };
  const idempotencyKey = pageKey + encodeURIComponent(name.value).slice(-200);
  attempt(problem, async () =>
    enter(await request("POST", "/api/classes", { body, idempotencyKey }), body.name),
  );
};
set(find("button", form), { disabled: false });

/** @param {{code: string, name?: string}} known */
function row({ code, name = code }) {
  const open = () =>
    attempt(problem, async () => {
      const token = held("teacher")[code]?.token;
      const works =
        token && (await request("GET", `/api/classes/${code}/invite`, { token }).catch(() => null));
      enter(
        works
          ? { code, key: token }
          : await request("POST", `/api/classes/${code}/key`, { body: {} }),
        name,
      );
    });
  const opener = button(say("classes.teach.open"), open);
  opener.ariaLabel = say("classes.teach.open_named", { name });
  return h("li", null, h("bdi", null, name), h("code", null, code), opener);
}

// Only the hosting computer is told of every class. Any other knows those that it has opened.
const own = Object.entries(held("teacher")).map(([code, { name }]) => ({ code, name }));
const { classes } = await request("GET", "/api/classes").catch(() => ({ classes: own }));
fill(find("#known ul"), classes.map(row));
find("#known").hidden = classes.length === 0;
