/** A go at a unit: the attempt that the server marks, and the child's place in it. Both are stored. */

import { sendUnitWork } from "../classes/course-sync.js";
import { owner } from "../classes/own-storage.js";
import { requestWithRetry } from "../coach/retry.js";
import {
  readAttempt,
  readProgress,
  recordResult,
  recordSolved,
  saveAttempt,
} from "../learn/course-progress.js";
import { newSeed, unlessUnreadable } from "./requests.js";

/** @import { QuestionStatusJson } from "../lib/schema.js" */

/**
 * @typedef {object} Place
 * @property {number} predictions How many of the steps' runs have been left behind.
 * @property {boolean | null} predicted The prediction for the run on show, once it is made.
 * @property {number} questions How many questions have been left behind.
 * @property {boolean} playing Whether the match's rules have been left behind.
 * @property {Record<string, any>} stages What each later stage has stored, as any JSON.
 */

/** @typedef {Pick<QuestionStatusJson, "attempt" | "solved" | "result">} Status */
/** @typedef {Awaited<ReturnType<typeof openWork>>} Work */

/** @param {string} unit */
export async function openWork(unit) {
  const params = { unit };
  const attempt = storedAttempt(unit);
  const resumed = attempt === null ? null : await resume(unit, attempt);
  let questionStatus = resumed ?? (await start(unit));
  // The steps may have been read meanwhile, and another tab may have gone on with the attempt.
  if (JSON.stringify(storedAttempt(unit)) !== JSON.stringify(attempt)) await reload();
  const wasDiscarded = attempt !== null && resumed === null;
  /** @type {Status} */
  let status = questionStatus;
  let place = readPlace(wasDiscarded ? null : readWork(unit), status.attempt.answers.length);
  let lastSaved = JSON.stringify(readAttempt(unit));
  let isFinished = resumed !== null && Boolean(readFinished());

  function save() {
    // Another tab has gone on with this unit. Saving over it would allow a second first try.
    if (JSON.stringify(readAttempt(unit)) !== lastSaved) {
      location.reload();
      return false;
    }
    const value = { ...place, attempt: status.attempt };
    recordSolved(status.solved);
    if (isFinished) history.replaceState({ finished: value, owner }, "");
    saveAttempt(unit, isFinished ? null : value);
    lastSaved = JSON.stringify(readAttempt(unit));
    return true;
  }

  /**
   * A response is stored before anything is shown of it.
   * @template {Status} Response
   * @param {Response} response
   * @returns {Promise<Response>} It never settles if the page is being reloaded.
   */
  async function commit(response) {
    status = response;
    if (!save()) return new Promise(() => {});
    // The stars are safe from here on, whatever becomes of the later stages.
    if (status.result) {
      recordResult(unit, status.result);
      await sendUnitWork(unit, { attempt: status.attempt });
    }
    return response;
  }

  /** @type {Promise<unknown>} */
  let lastRequest = Promise.resolve();

  /**
   * Requests are serialised, or a hint and a move sent together would each drop the other's change.
   * @template {Status} Response
   * @param {() => Promise<Response>} send
   */
  function inOrder(send) {
    const committed = lastRequest.then(send).then(commit);
    lastRequest = committed.catch(() => null);
    return committed;
  }

  if (!resumed) {
    history.replaceState(null, "");
    save();
  }
  await sendUnitWork(unit, { attempt: status.attempt });

  return {
    wasDiscarded,

    get place() {
      return place;
    },
    get attempt() {
      return status.attempt;
    },
    get record() {
      return status.attempt.record;
    },
    get result() {
      return status.result;
    },
    get answerCount() {
      return status.attempt.answers.length;
    },
    get question() {
      return questionStatus.question;
    },
    get answered() {
      return questionStatus.answered;
    },

    /** @param {Partial<Place>} change */
    moveTo(change) {
      place = { ...place, ...change };
      save();
    },

    /** @param {boolean} solves */
    async answer(solves) {
      const body = { attempt: status.attempt, solves };
      const response = requestWithRetry("POST", "/api/course/{unit}/answer", { params, body });
      questionStatus = await response.then(commit);
    },

    /** @param {string} move */
    move: (move) =>
      inOrder(() => {
        const body = { attempt: status.attempt, move };
        return requestWithRetry("POST", "/api/course/{unit}/move", { params, body });
      }),

    /** @param {number} step */
    hint: (step) =>
      inOrder(() => {
        const body = { attempt: status.attempt, step };
        return requestWithRetry("POST", "/api/course/{unit}/hint", { params, body });
      }),

    /**
     * @param {string} stage
     * @returns {any} What `saveStage` was given, or null. Check it, as with all that is stored.
     */
    readStage: (stage) => place.stages[stage] ?? null,

    /**
     * @param {string} stage
     * @param {unknown} value Any JSON. It lasts as long as this go at the unit.
     * @returns {boolean} False if the page is being reloaded, since another tab has gone on.
     */
    saveStage(stage, value) {
      place = { ...place, stages: { ...place.stages, [stage]: value } };
      return save();
    },

    finish() {
      if (isFinished) return;
      isFinished = true;
      save();
    },

    startAgain() {
      if (!isFinished) saveAttempt(unit, null);
      history.replaceState(null, "");
      location.reload();
    },
  };
}

/**
 * The place in the steps, for a page whose work has yet to open.
 * @param {string} unit
 */
export const storedPlace = (unit) => readPlace(readWork(unit), 0);

/**
 * @param {string} unit
 * @param {Partial<Place>} change
 */
export function storePlace(unit, change) {
  saveAttempt(unit, { attempt: null, ...readAttempt(unit), ...change });
}

/**
 * A finished attempt is kept only in the tab's history, so a reload shows its result and a later
 * visit starts again. Back can bring the next pupil here.
 */
function readFinished() {
  return (history.state?.owner ?? "") === owner ? history.state?.finished : null;
}

/** @param {string} unit */
function readWork(unit) {
  return readFinished() ?? readAttempt(unit);
}

/**
 * @param {string} unit
 * @returns Null if none has been started.
 */
function storedAttempt(unit) {
  const stored = readWork(unit);
  return stored === null ? null : stored.attempt;
}

/** It never settles, so nothing more is done on this page. */
function reload() {
  location.reload();
  return new Promise(() => {});
}

/** @param {string} unit */
function start(unit) {
  const body = { seed: newSeed(), missed: readProgress().missed };
  return requestWithRetry("POST", "/api/course/{unit}/start", { params: { unit }, body });
}

/**
 * @param {string} unit
 * @param {Record<string, unknown>} attempt
 * @returns Null if it no longer loads.
 */
function resume(unit, attempt) {
  const options = { params: { unit }, body: { attempt } };
  return unlessUnreadable(requestWithRetry("POST", "/api/course/{unit}/resume", options));
}

/**
 * @param {Record<string, unknown> | null} stored
 * @param {number} answers How many questions have been answered.
 * @returns {Place}
 */
function readPlace(stored, answers) {
  const { predictions, predicted, questions, playing, stages } = stored ?? {};
  const showsVerdict = answers > 0 && questions === answers - 1;
  return {
    predictions: Number.isInteger(predictions) ? Math.max(0, Number(predictions)) : 0,
    predicted: typeof predicted === "boolean" ? predicted : null,
    questions: showsVerdict ? answers - 1 : answers,
    playing: playing === true,
    stages: typeof stages === "object" ? { ...stages } : {},
  };
}
