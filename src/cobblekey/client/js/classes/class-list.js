/** Adding a class list: pasted or from a file, with each suggested nickname there to be changed. */

import { fileForUpload } from "../decks/files.js";
import { request } from "../lib/api.js";
import { fill, h, icon } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { button, closeDialog, openDialog } from "../table/dialog.js";
import { offerSlips } from "./slips.js";

/** @import { TeacherPage } from "./dashboard.js" */
/** @import { ListPreview, PupilList, SuggestedName } from "../lib/schema.js" */

const problemLine = () => h("p", { class: "problem", role: "alert" });

/**
 * @param {TeacherPage} page
 * @param {string} [pasted]
 */
export function openClassList(page, pasted = "") {
  const problem = problemLine();
  const text = h("textarea", { id: "list", class: "field", rows: 6, required: true });
  text.value = pasted;
  // A browser may send what it spell-checks to its maker.
  text.spellcheck = false;
  const file = h("input", {
    type: "file",
    class: "visually-hidden",
    accept: ".csv,.tsv,.txt,.xlsx",
  });
  file.onchange = async () => {
    const chosen = file.files?.[0];
    if (!chosen) return;
    await withErrorsIn(problem, async () => preview(page, await fileForUpload(chosen)));
    file.value = "";
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    withErrorsIn(problem, () => preview(page, { text: text.value }));
  };
  openDialog(
    "class-list",
    say("class_list.open"),
    h(
      "form",
      { class: "sit-down", onsubmit },
      h("label", { for: "list" }, say("class_list.paste")),
      text,
      h("small", null, say("class_list.private")),
      problem,
      h(
        "div",
        { class: "dialog__buttons" },
        h("label", { class: "button class-list__file" }, icon("up"), say("class_list.file"), file),
        h("button", { class: "button button--main" }, say("class_list.suggest")),
      ),
    ),
  );
}

/**
 * @param {TeacherPage} page
 * @param {PupilList} body
 */
async function preview(page, body) {
  const found = await request("POST", "/api/classes/{code}/list", {
    ...page.auth(),
    body,
    slow: true,
  });
  const problem = problemLine();
  const rows = found.pupils.map(row);
  const add = h("button", { class: "button button--main" });
  const names = () => rows.filter(({ tick }) => tick.checked).map(({ field }) => field.value);

  function showCount() {
    fill(add, say("class_list.add", { count: names().length }));
    add.disabled = names().length === 0;
    for (const { tick, field } of rows) field.required = tick.checked;
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    add.disabled = true;
    await withErrorsIn(problem, async () => {
      const options = { ...page.auth(), body: { names: names() } };
      const dashboard = await request("POST", "/api/classes/{code}/pupils", options);
      closeDialog();
      await page.update(Promise.resolve(dashboard));
      offerSlips({ ...page, dashboard });
    });
    showCount();
  }

  /** @param {PupilList} change */
  const readAgain = (change) => withErrorsIn(problem, () => preview(page, { ...body, ...change }));
  const items = rows.map(({ item }) => item);
  const back = button(say("class_list.back"), () => openClassList(page, body.text));
  showCount();
  openDialog(
    "class-list",
    say("class_list.check"),
    h("p", null, say("class_list.check_help")),
    readingChoices(found, readAgain),
    found.warnings.map((warning) => h("p", null, warning)),
    h(
      "form",
      { class: "sit-down", onsubmit, onchange: showCount },
      h("ul", { class: "class-list" }, items),
      found.left_out.length > 0 &&
        h("small", null, say("class_list.left_out", { rows: found.left_out.join(" · ") })),
      h(
        "div",
        { class: "class-list__foot" },
        problem,
        h("div", { class: "dialog__buttons" }, back, add),
      ),
    ),
  );
}

/**
 * What the list itself does not settle: which sheet, and which name comes first.
 * @param {ListPreview} found
 * @param {(change: PupilList) => unknown} readAgain
 */
function readingChoices({ sheet, sheets, surname_first }, readAgain) {
  const options = sheets.map((name) => h("option", { value: name }, name));
  const menu = h("select", { class: "field" }, options);
  menu.value = sheet ?? "";
  menu.onchange = () => readAgain({ sheet: menu.value, surname_first: null });
  const order = h("input", { type: "checkbox" });
  order.checked = surname_first === true;
  order.onchange = () => readAgain({ surname_first: order.checked });
  return [
    sheets.length > 0 &&
      h("div", { class: "fields" }, h("label", null, say("class_list.sheet"), menu)),
    surname_first !== null &&
      h("div", { class: "chips" }, h("label", null, order, say("class_list.surname_first"))),
  ];
}

/** @param {SuggestedName} suggestion */
function row({ name, listed, like }) {
  const tick = h("input", { type: "checkbox" });
  tick.checked = like === null;
  const label = say("class_list.nickname", { name: listed });
  const field = h("input", { class: "field", value: name, dir: "auto", "aria-label": label });
  const note = like !== null && h("small", null, say("class_list.like", { name: like }));
  const who = h("label", null, tick, h("span", null, h("bdi", null, listed), note));
  return { tick, field, item: h("li", null, who, field) };
}
