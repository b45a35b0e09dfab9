/** A pupil's course work goes to their class, and comes back on any device. Alone, nothing is sent. */

import { requestWithRetry } from "../coach/retry.js";
import { ApiError, request } from "../lib/api.js";
import { url } from "../lib/urls.js";
import { pupilAuth, writeOwn } from "./own-storage.js";

/** @import { MisreadingNews, UnitWork } from "../lib/schema.js" */

/** Take the class's copy of the pupil's progress. If that fails, the last copy stands. */
export async function loadCourse() {
  // A link from a pupil's page can be opened in a new tab, which has yet to ask who is there.
  const linked = new URLSearchParams(location.search).get("class");
  if (linked && linked !== pupilAuth?.params.code) {
    location.replace(url(`/c/${encodeURIComponent(linked)}`));
    return new Promise(() => {});
  }
  if (!pupilAuth) return;
  try {
    writeOwn("course", await request("GET", "/api/classes/{code}/me/course", pupilAuth));
  } catch (error) {
    onRefusal(error);
  }
}

/**
 * @param {string} unit
 * @param {UnitWork} body
 */
export async function sendUnitWork(unit, body) {
  if (!pupilAuth) return;
  const options = { ...pupilAuth, params: { ...pupilAuth.params, unit }, body };
  await requestWithRetry("POST", "/api/classes/{code}/me/course/units/{unit}", {
    ...options,
    slow: true,
  }).catch(onRefusal);
}

/**
 * @param {string} misreading
 * @param {MisreadingNews} body
 */
export async function sendMisreading(misreading, body) {
  if (!pupilAuth) return;
  const options = { ...pupilAuth, params: { ...pupilAuth.params, misreading }, body };
  await requestWithRetry("POST", "/api/classes/{code}/me/course/misreadings/{misreading}", {
    ...options,
    slow: true,
  }).catch(onRefusal);
}

/**
 * A pupil who has been signed out must not work on, thinking that it counts.
 * @param {unknown} error
 */
function onRefusal(error) {
  if (!(error instanceof ApiError)) throw error;
  if (error.code === "not_in_class") location.assign(url(`/c/${pupilAuth?.params.code}`));
}
