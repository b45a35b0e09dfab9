/** Creating a class, and reopening one. */

import { randomKey, request } from "../lib/api.js";
import { fill, find, h, set } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { requireStorage } from "../lib/storage.js";
import { url } from "../lib/urls.js";
import { button } from "../table/dialog.js";
import { classAuth, loadClasses, saveClass } from "./credentials.js";
import { isWorkingKey } from "./secret-link.js";

const form = find("#create");
const problem = find("#problem");
const nameField = /** @type {HTMLInputElement} */ (find("#name"));
const pageKey = randomKey();

/**
 * @param {string} code
 * @param {string} key
 * @param {string} name
 */
function openClass(code, key, name) {
  saveClass("teacher", code, { token: key, name });
  location.assign(url(`/teach/${code}`));
}

/**
 * The stored key if it still works, or else a new one, which only the hosting computer is given.
 * @param {string} code
 */
async function workingKey(code) {
  requireStorage();
  const { token } = classAuth("teacher", code);
  if (token && (await isWorkingKey(code, token))) return token;
  const { key } = await request("POST", "/api/classes/{code}/key", { params: { code } });
  return key;
}

form.onsubmit = (event) => {
  event.preventDefault();
  const body = { name: nameField.value };
  const idempotencyKey = pageKey + encodeURIComponent(body.name).slice(-200);
  withErrorsIn(problem, async () => {
    requireStorage();
    const { code, key } = await request("POST", "/api/classes", { body, idempotencyKey });
    openClass(code, key, body.name);
  });
};
set(find("button", form), { disabled: false });

/** @param {{code: string, name?: string}} known */
function row({ code, name = code }) {
  const open = () =>
    withErrorsIn(problem, async () => openClass(code, await workingKey(code), name));
  const opener = button(say("classes.teach.open"), open);
  opener.ariaLabel = say("classes.teach.open_named", { name });
  return h("li", null, h("bdi", null, name), h("code", null, code), opener);
}

// Only the hosting computer may list every class. Any other shows those that it has opened.
const stored = Object.entries(loadClasses("teacher")).map(([code, { name }]) => ({ code, name }));
const { classes } = await request("GET", "/api/classes").catch(() => ({ classes: stored }));
fill(find("#known ul"), classes.map(row));
find("#known").hidden = classes.length === 0;
