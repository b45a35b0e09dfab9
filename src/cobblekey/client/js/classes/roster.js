/** The dashboard's list of pupils, and what the teacher can do about each. */

import { request } from "../lib/api.js";
import { find, h, icon } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { language, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { button, closeDialog, confirm, openDialog } from "../table/dialog.js";
import { openClassList } from "./class-list.js";
import { offerSlips, printSlips } from "./slips.js";

/** @import { TeacherPage } from "./dashboard.js" */
/** @import { DashboardPupil, ListedClaim } from "../lib/schema.js" */

/** @param {TeacherPage} page */
export function showRoster(page) {
  const { locked, task } = page.dashboard;
  const pupils = [...page.dashboard.pupils].sort((a, b) => a.name.localeCompare(b.name, language));
  const here = pupils.filter(({ present }) => present).length;

  /** @param {DashboardPupil} one */
  function chip(one) {
    const presence = one.present ? "present" : "absent";
    const state = one.claimable ? "claimable" : presence;
    let detail = say(`classes.roster.${state}`);
    if (task && one.present && one.answered !== null) {
      detail = one.finished ? say("classes.roster.done") : `${one.answered}/${task.count}`;
    }
    const attributes = { type: "button", class: `pupil pupil--${state}`, "data-key": one.pupil };
    return h(
      "button",
      { ...attributes, onclick: () => openPupil(page, one) },
      h("bdi", null, one.name),
      h("small", null, state === "present" && icon("check"), detail),
    );
  }

  const toggleLock = () =>
    page.update(
      request("POST", "/api/classes/{code}/lock", { ...page.auth(), body: { locked: !locked } }),
    );
  const claims = pupils.flatMap((one) => one.claims.map((claim) => claimRow(page, one, claim)));
  patch(
    find("#pupils"),
    h("h2", null, say("classes.roster.heading", { here, count: pupils.length })),
    pupils.length === 0 && h("p", { class: "muted" }, say("classes.roster.nobody")),
    claims.length > 0 &&
      h(
        "div",
        { id: "claims", "data-key": "claims" },
        h("small", null, say("classes.roster.claims_help")),
        h("ul", { class: "lines" }, claims),
      ),
    h("div", { class: "chips", "data-key": "names" }, pupils.map(chip)),
    h(
      "div",
      { class: "buttons" },
      button(say("class_list.open"), () => openClassList(page), { icon: "plus" }),
      pupils.length > 0 && button(say("slips.print"), () => offerSlips(page)),
      button(say(locked ? "classes.roster.unlock" : "classes.roster.lock"), toggleLock, {
        icon: "lock",
      }),
      here < pupils.length &&
        button(say("classes.roster.readmit"), () => readmit(page, null), { icon: "users" }),
    ),
    pupils.some(({ claimable }) => claimable) &&
      h("small", null, say("classes.roster.readmit_help")),
  );
}

/**
 * @param {TeacherPage} page
 * @param {number | null} pupil Null for all who are away.
 */
function readmit(page, pupil) {
  closeDialog();
  const options = { ...page.auth(), body: { pupil, confirm: true } };
  return page.update(request("POST", "/api/classes/{code}/readmit", options));
}

/**
 * @param {TeacherPage} page
 * @param {DashboardPupil} pupil
 * @param {ListedClaim} claim
 */
function claimRow(page, { pupil, name }, { number, accepted }) {
  const options = { ...page.auth(), params: { code: page.dashboard.code, pupil, number } };
  const accept = () =>
    page.update(request("POST", "/api/classes/{code}/pupils/{pupil}/claims/{number}", options));
  return h(
    "li",
    { "data-key": `${pupil} ${number}` },
    h("bdi", null, name),
    h("b", null, number),
    // The row stays, so that a double tap does not land on the next pupil's.
    accepted ? h("span", null, icon("check")) : button(say("classes.roster.let_in"), accept),
  );
}

/**
 * @param {TeacherPage} page
 * @param {DashboardPupil} pupil
 */
function openPupil(page, { pupil, name }) {
  const { token } = page.auth();
  const params = { code: page.dashboard.code, pupil };
  /** @type {TeacherPage["update"]} */
  const closeAndUpdate = (response) => {
    closeDialog();
    return page.update(response);
  };
  const field = h("input", {
    id: "rename",
    class: "field",
    value: name,
    required: true,
    maxlength: 40,
  });
  const problem = h("p", { class: "problem", role: "alert" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    withErrorsIn(problem, async () => {
      const options = { params, token, body: { name: field.value } };
      const renamed = await request("POST", "/api/classes/{code}/pupils/{pupil}/rename", options);
      await closeAndUpdate(Promise.resolve(renamed));
    });
  };
  const remove = () =>
    confirm(
      say("classes.roster.remove_title", { name }),
      h("p", null, say("classes.roster.remove_help")),
      {
        no: say("cards.cancel"),
        yes: say("table.people.remove"),
        action: () =>
          closeAndUpdate(
            request("POST", "/api/classes/{code}/pupils/{pupil}/remove", { params, token }),
          ),
      },
    );
  openDialog(
    "pupil",
    name,
    h(
      "form",
      { class: "sit-down", onsubmit },
      h("label", { for: "rename" }, say("site.nickname_short")),
      field,
      problem,
      h("button", { class: "button button--main" }, say("classes.roster.rename")),
    ),
    h(
      "div",
      { class: "dialog__buttons" },
      button(say("classes.roster.readmit_one"), () => readmit(page, pupil)),
      button(say("slips.one"), () => printSlips(page, [pupil])),
      button(say("table.people.remove"), remove),
    ),
  );
}
