/** What a first answer to a puzzle shows of how a child alone reads. */

import { whyButton } from "../check-up/why.js";
import { ApiError, request } from "../lib/api.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button } from "../table/dialog.js";
import { readEvidence, readProgress, recordMisreading, saveEvidence } from "./course-progress.js";

/** @import { ExampleJson } from "../lib/schema.js" */

/**
 * Add an answer to the evidence, and put any misreading that is found on the course map.
 * @param {import("../lib/routes.js").RequestOptions<"GET", "/api/puzzles/{kind}/{seed}">} puzzle
 * @param {string} answer
 * @param {boolean} accepts
 * @returns {Promise<ExampleJson | null>} Null unless a misreading explains the answer.
 */
export async function noteAnswer(puzzle, answer, accepts) {
  const body = { answer, accepts, evidence: readEvidence() };
  try {
    const advice = await request("POST", "/api/puzzles/{kind}/{seed}/advice", { ...puzzle, body });
    saveEvidence(advice.evidence);
    for (const [name, unit] of Object.entries(advice.found)) {
      recordMisreading(name, { state: "found", unit, at: Date.now() }, body.evidence);
    }
    return advice.example;
  } catch (error) {
    // The puzzle goes on without advice. Evidence that is refused would be refused every time.
    if (!(error instanceof ApiError)) throw error;
    if (!error.transient) saveEvidence(null);
    return null;
  }
}

/** @param {ExampleJson} example */
export function adviceButton(example) {
  const name = example.refutation.misreading?.name ?? "";
  const isFound = readProgress().misreadings?.[name]?.state === "found";
  const practise = button(say("put_right.action.found"), url(`/course/practice/${name}`));
  return whyButton(example, isFound && practise);
}
