/** How a pupil gets into a class: by a slip, by tapping their name, or with a new nickname. */

import { ApiError, randomKey, request } from "../lib/api.js";
import { fill, find, h } from "../lib/dom.js";
import { withErrorsIn } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { canStore, readStored, writeStored } from "../lib/storage.js";
import { button } from "../table/dialog.js";
import { classAuth, confirmClass, pageClassCode, removeClass, saveClass } from "./credentials.js";

/** @import { Arrival, ClassSummary } from "../lib/schema.js" */

/** @typedef {() => Promise<void>} Refresh */

/** The token last given up here. By it the server knows a pupil who is after a second name. */
const LAST_TOKEN = "classes.left";
const code = pageClassCode();
const activity = find("#activity");
const problem = find("#problem");
const heading = find("h1");
const pageKey = randomKey();
/** @type {{pupil: number, number: unknown} | null} The name tapped, until the teacher answers. */
let claim = null;

/** @param {Arrival} body */
async function enter(body) {
  try {
    const { token } = await request("POST", "/api/classes/{code}/join", {
      params: { code },
      token: classAuth("pupil").token ?? readStored(LAST_TOKEN),
      body,
      idempotencyKey: pageKey + encodeURIComponent(JSON.stringify(body)).slice(-200),
    });
    saveClass("pupil", code, { token });
    confirmClass(code);
    claim = null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "awaiting_teacher") {
      claim = { pupil: Number(body.pupil), number: error.facts.number };
      return;
    }
    if (!error.transient) claim = null;
    if (error.code === "name_taken") error.message += ` ${say("classes.pupil.taken_help")}`;
    throw error;
  }
}

/**
 * @param {Arrival} body
 * @param {Refresh} refresh
 */
function join(body, refresh) {
  return withErrorsIn(problem, async () => {
    await enter(body);
    await refresh();
    heading.focus();
  });
}

/**
 * @param {"name" | "slip"} field
 * @param {string} label
 * @param {Refresh} refresh
 */
function form(field, label, refresh) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    join({ [field]: /** @type {HTMLInputElement} */ (find(`#${field}`)).value }, refresh);
  };
  const limits = { required: true, maxlength: activity.dataset.maxName, autocomplete: "off" };
  const asCode = field === "slip" && { autocapitalize: "characters", spellcheck: "false" };
  return h(
    "form",
    { class: "sit-down", "data-key": field, onsubmit },
    h("label", { for: field }, label),
    h("input", { id: field, class: "field", ...limits, ...asCode }),
    h("button", { class: "button button--main" }, say(`classes.pupil.by_${field}`)),
  );
}

/** Ask again for the name that was tapped, in case the teacher has let this device in. */
export async function renewClaim() {
  const pupil = claim?.pupil;
  if (pupil !== undefined) await withErrorsIn(problem, () => enter({ pupil }));
}

/**
 * @param {string} name
 * @param {unknown} number
 * @param {Refresh} refresh
 */
function showClaim(name, number, refresh) {
  function withdraw() {
    claim = null;
    return refresh();
  }
  patch(
    activity,
    h("h2", null, say("classes.pupil.claim", { name })),
    h("code", { class: "invite__code" }, String(number)),
    button(say("cards.cancel"), withdraw),
  );
}

/**
 * The likeliest way in is open, and any other is folded away.
 * @param {ClassSummary} summary
 * @param {Refresh} refresh
 */
export function showWaysIn({ name, locked, readmitted, has_slips }, refresh) {
  fill(heading, name);
  fill(find("#panels"));
  // The table's page would not find the pupil's token, and their nickname would be taken.
  if (!canStore()) return patch(activity, h("p", { class: "problem" }, say("storage.blocked")));

  const tapped = readmitted.find(({ pupil }) => pupil === claim?.pupil);
  if (claim && tapped) return showClaim(tapped.name, claim.number, refresh);

  const names = readmitted.map(({ pupil, name }) =>
    h(
      "span",
      { "data-key": pupil },
      button(name, () => join({ pupil }, refresh)),
    ),
  );
  const readmitting = names.length > 0;
  const byName = form(
    "name",
    say(readmitting && !has_slips ? "classes.pupil.new" : "table.join.nickname"),
    refresh,
  );
  const bySlip = form("slip", say("classes.pupil.slip"), refresh);
  /** @type {(key: string, content: HTMLElement) => HTMLElement} */
  const folded = (key, content) =>
    h("details", { "data-key": key }, h("summary", null, say(`classes.pupil.${key}`)), content);
  patch(
    activity,
    readmitting && [h("h2", null, say("classes.pupil.who")), h("div", { class: "chips" }, names)],
    has_slips && bySlip,
    !locked && (has_slips ? folded("no_slip", byName) : byName),
    locked &&
      !readmitting &&
      h("p", null, say(has_slips ? "classes.pupil.ask_for_slip" : "error.class_locked")),
  );
}

/**
 * A school's computer is shared, so each tab asks whether the stored token is this pupil's.
 * @param {string} name
 * @param {Refresh} refresh
 */
export function askToConfirm(name, refresh) {
  /** @type {(key: string, act: () => unknown) => HTMLElement} */
  const choice = (key, act) =>
    button(say(`classes.pupil.${key}`), async () => {
      await act();
      await refresh();
      heading.focus();
    });
  fill(heading, say("classes.pupil.still", { name }));
  patch(
    activity,
    h(
      "div",
      { class: "buttons" },
      choice("it_is_me", () => confirmClass(code)),
      choice("not_me", signOut),
    ),
  );
}

/** The browser forgets the token even if the server cannot be told. */
async function signOut() {
  const auth = classAuth("pupil");
  if (!auth.token) return;
  writeStored(LAST_TOKEN, auth.token);
  removeClass("pupil", code);
  await request("POST", "/api/classes/{code}/me/sign-out", auth).catch((error) => {
    if (!(error instanceof ApiError)) throw error;
  });
}
