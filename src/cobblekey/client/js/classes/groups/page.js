/** The teacher's Groups tab: who is in which group, what each is given, and how they are seated. */

import { request } from "../../lib/api.js";
import { fill, find, h } from "../../lib/dom.js";
import { withErrorsIn } from "../../lib/errors.js";
import { say } from "../../lib/i18n.js";
import { classAuth } from "../credentials.js";
import { groupName } from "./names.js";
import { menu, settingsFields } from "./settings.js";
import { offerSuggestion } from "./suggestion.js";

/** @import { ClassDecks, ClassGroups, GroupPlace } from "../../lib/schema.js" */

const auth = () => classAuth("teacher");
const page = find("#groups-page");
const problem = find("#problem");
/** @type {string[]} */
const units = JSON.parse(page.dataset.units ?? "[]");
/** @type {ClassDecks} */
let decks;
/** @type {ClassGroups} */
let shown;
let saving = Promise.resolve();

/**
 * Changes are sent one at a time, so that the last to be made is the last to be stored.
 * @param {() => Promise<ClassGroups>} send
 */
function save(send) {
  saving = saving.then(async () => {
    await withErrorsIn(problem, async () => {
      shown = await send();
    });
    draw();
    if (problem.textContent) problem.scrollIntoView({ block: "center" });
  });
}

/** @param {GroupPlace[]} pupils */
function place(pupils) {
  save(() => request("POST", "/api/classes/{code}/groups", { ...auth(), body: { pupils } }));
}

/** @param {number | null} group */
function memberList(group) {
  const choices = [...shown.groups.keys(), null].map((one) => [`${one ?? ""}`, groupName(one)]);
  const rows = shown.pupils
    .filter((one) => one.group === group)
    .map(({ pupil, name }) => {
      const move = (/** @type {string} */ to) => place([{ pupil, group: to ? Number(to) : null }]);
      const select = menu(`pupil-${pupil}`, choices, `${group ?? ""}`, move);
      select.setAttribute("aria-label", say("groups.group_of", { name }));
      return h("li", null, h("span", null, h("bdi", null, name)), select);
    });
  return h("ul", { class: "lines" }, rows);
}

/** @param {number | null} group */
function groupPanel(group) {
  const count = shown.pupils.filter((one) => one.group === group).length;
  if (group === null && count === 0) return null;
  return h(
    "section",
    { class: ["panel box", group === null && "groups__none"], "data-group": `${group}` },
    h("h2", null, groupName(group), h("small", null, say("groups.count", { count }))),
    group !== null &&
      settingsFields(group, shown, { units, decks }, (change) =>
        save(() => {
          const params = { ...auth().params, group };
          const { shift, ...rest } = shown.groups[group];
          const body = { ...rest, shift: /** @type {-1 | 1 | null} */ (shift), ...change };
          const options = { ...auth(), params, body };
          return request("POST", "/api/classes/{code}/groups/{group}/settings", options);
        }),
      ),
    memberList(group),
  );
}

function draw() {
  const focused = document.activeElement?.id;
  /** @type {HTMLInputElement} */ (find(`#seating [value="${shown.seating}"]`)).checked = true;
  fill(find("#seating-help"), say(`groups.seating.${shown.seating}_help`));
  fill(find("#groups"), [...shown.groups.keys(), null].map(groupPanel));
  page.hidden = false;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

find("#seating").onchange = ({ target }) => {
  const { value } = /** @type {HTMLInputElement} */ (target);
  const body = { seating: /** @type {ClassGroups["seating"]} */ (value) };
  save(() => request("POST", "/api/classes/{code}/seating", { ...auth(), body }));
};

find("#suggest").onclick = () =>
  withErrorsIn(problem, async () => {
    const suggestion = await request("GET", "/api/classes/{code}/groups/suggestion", auth());
    shown = await request("GET", "/api/classes/{code}/groups", auth());
    draw();
    offerSuggestion(suggestion, shown, place);
  });

withErrorsIn(problem, async () => {
  [shown, decks] = await Promise.all([
    request("GET", "/api/classes/{code}/groups", auth()),
    request("GET", "/api/classes/{code}/decks", auth()),
  ]);
  draw();
});
