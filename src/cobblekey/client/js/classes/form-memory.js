/** Keeps what is chosen in the Lesson tab's form with the class, for any later visit or device. */

import { request } from "../lib/api.js";
import { find } from "../lib/dom.js";

/** @import { PlanPlace } from "../lib/schema.js" */
/** @import { TeacherPage } from "./dashboard.js" */

const form = /** @type {HTMLFormElement} */ (find("#plan"));
/** The stored choices that the form last took, as JSON. */
let restored = "{}";
let unsaved = 0;
let saving = Promise.resolve();

function fields() {
  const all = form.querySelectorAll("select[name], input[name]");
  return /** @type {(HTMLSelectElement | HTMLInputElement)[]} */ ([...all]);
}

/** @param {TeacherPage} page */
export function rememberForm(page) {
  form.addEventListener("change", () => {
    const data = new FormData(form);
    const entries = fields().map(({ name }) => [name, data.getAll(name).map(String)]);
    const options = { ...page.auth(), body: { choices: Object.fromEntries(entries) } };
    unsaved += 1;
    // One at a time, so that the last change is the last to be stored.
    saving = saving.then(async () => {
      await page.update(request("POST", "/api/classes/{code}/choices", options));
      unsaved -= 1;
    });
  });
}

/** @param {PlanPlace["choices"]} choices */
export function restoreForm(choices) {
  if (unsaved > 0 || JSON.stringify(choices) === restored) return;
  // In the page's order, since a change to one menu fills those after it.
  const taken = fields().map(
    (field) => !choices[field.name] || restore(field, choices[field.name]),
  );
  if (taken.every(Boolean)) restored = JSON.stringify(choices);
}

/**
 * @param {HTMLSelectElement | HTMLInputElement} field
 * @param {string[]} values
 * @returns {boolean} False if a menu lacks the value, as until the class's decks have loaded.
 */
function restore(field, values) {
  if (field instanceof HTMLInputElement) {
    field.checked = values.includes(field.value);
  } else if (field.value !== values[0]) {
    if (![...field.options].some(({ value }) => value === values[0])) return false;
    field.value = values[0];
    // It does not bubble, so it is not saved again.
    field.dispatchEvent(new Event("change"));
  }
  return true;
}
