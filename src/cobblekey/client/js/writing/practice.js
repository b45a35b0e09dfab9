/** An exercise that no teacher set. It is counted in the browser, and by a pupil's class. */

import { pupilAuth } from "../classes/own-storage.js";
import { requestWithRetry } from "../coach/retry.js";
import { recordAnswer } from "../learn/progress.js";
import { createExercise } from "./exercise.js";

/** @import { ExerciseJson } from "../lib/schema.js" */

/**
 * @param {Pick<ExerciseJson, "kind" | "unit" | "seed">} params
 * @param {() => void} onSolved
 */
export async function openExercise(params, onSolved) {
  const { kind, unit, seed } = params;
  const exercise = await requestWithRetry("GET", "/api/exercises/{kind}/{unit}/{seed}", { params });
  return createExercise(exercise, {
    mark: (code) =>
      pupilAuth
        ? requestWithRetry("POST", "/api/classes/{code}/me/course/exercises/{kind}/{unit}/{seed}", {
            ...pupilAuth,
            params: { ...pupilAuth.params, ...params },
            body: { code },
            slow: true,
          })
        : requestWithRetry("POST", "/api/exercises/{kind}/{unit}/{seed}/mark", {
            params,
            body: { code },
          }),
    onSolved() {
      recordAnswer({ kind, seed, topic: unit }, true);
      onSolved();
    },
  });
}
