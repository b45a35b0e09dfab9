/** An exercise for a child alone: posed and marked by the open routes, and counted in the browser. */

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
      requestWithRetry("POST", "/api/exercises/{kind}/{unit}/{seed}/mark", {
        params,
        body: { code },
      }),
    onSolved() {
      recordAnswer({ kind, seed, topic: unit }, true);
      onSolved();
    },
  });
}
