/** Following a class from any page: the pupil stays present, and is brought to what begins. */

import { ApiError, request } from "../lib/api.js";
import { readStored, writeForTab } from "../lib/storage.js";
import { url } from "../lib/urls.js";

/** @import { PupilStatus } from "../lib/schema.js" */

/**
 * @typedef {object} Membership
 * @property {string} code The class's.
 * @property {string | null | undefined} token
 * @property {(status: PupilStatus) => boolean} [mustLeave] Whether this page is the wrong one.
 */

const POLL_MS = 3000;
const NOT_IN_CLASS = [401, 404];

/** @type {Membership | null} */
let following = null;
let polling = false;

/**
 * What the class is doing now, as a name that changes when the teacher starts something.
 * @param {PupilStatus} status
 */
function activityOf({ task, table }) {
  if (task) return `task ${task.number}`;
  return table && !table.over && !table.paused ? `table ${table.code}` : null;
}

/**
 * Note what the pupil has been shown. They are brought to each thing once, and may then look away.
 * @param {PupilStatus} status
 * @returns {boolean} Whether it is new to this tab.
 */
export function noteActivity(status) {
  const activity = activityOf(status);
  const isNew = activity !== null && activity !== readStored("classes.activity");
  writeForTab("classes.activity", activity);
  return isNew;
}

/**
 * A page follows one class, so this replaces any earlier call.
 * @param {Membership} membership
 */
export function followClass(membership) {
  following = membership;
  if (!polling) checkIn();
}

async function checkIn() {
  const asked = following;
  polling = asked !== null;
  if (!asked) return;
  const { code, token, mustLeave } = asked;
  try {
    const status = await request("GET", "/api/classes/{code}/me", { params: { code }, token });
    if (asked !== following) return;
    const isNew = noteActivity(status);
    if (mustLeave ? mustLeave(status) : isNew) location.assign(url(`/c/${code}`));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (asked === following && NOT_IN_CLASS.includes(error.status)) following = null;
  } finally {
    setTimeout(checkIn, POLL_MS);
  }
}
