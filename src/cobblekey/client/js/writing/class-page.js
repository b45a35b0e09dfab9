/** The page of an exercise that a teacher set. The class's own routes pose and mark it. */

import { classAuth, confirmedClass } from "../classes/credentials.js";
import { requestWithRetry } from "../coach/retry.js";
import { ApiError } from "../lib/api.js";
import { fill, find } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { url } from "../lib/urls.js";
import { button, confirm } from "../table/dialog.js";
import { createExercise } from "./exercise.js";

const home = find("[data-exercise]");
const bar = find(".exercise-bar");
/** @type {{code: string, task: number, item: number}} */
const params = JSON.parse(home.dataset.exercise ?? "");
const { token } = classAuth("pupil", params.code);
const classPage = url(`/c/${encodeURIComponent(params.code)}`);

/** @param {unknown} error */
function showError(error) {
  if (!(error instanceof ApiError)) throw error;
  fill(home, errorMessage(error));
  fill(bar, button(say("writing.set.back"), classPage, { kind: "main" }));
}

async function skip() {
  const body = { task: params.task, item: params.item, answer: null };
  await requestWithRetry("POST", "/api/classes/{code}/answers", {
    params,
    token,
    body,
    slow: true,
  });
  location.assign(classPage);
}

function askToSkip() {
  confirm(say("writing.set.skip_title"), say("writing.set.skip_help"), {
    no: say("writing.set.keep_trying"),
    yes: say("writing.skip"),
    action: () => skip().catch(showError),
  });
}

async function start() {
  const exercise = await requestWithRetry(
    "GET",
    "/api/classes/{code}/work/{task}/exercises/{item}",
    { params, token, slow: true },
  );
  const { element, checkButton } = createExercise(exercise, {
    mark: (code) =>
      requestWithRetry("POST", "/api/classes/{code}/work/{task}/exercises/{item}", {
        params,
        token,
        body: { code },
        slow: true,
      }),
    onSolved: offerNext,
  });

  function offerNext() {
    checkButton.classList.remove("button--main");
    fill(bar, checkButton, button(say("writing.next"), classPage, { kind: "main" }));
  }

  fill(find("h1"), exercise.title);
  fill(home, element);
  if (exercise.is_done) offerNext();
  else fill(bar, button(say("writing.skip"), askToSkip), checkButton);
}

// On a shared computer, the class's page first asks who is there.
if (confirmedClass() === params.code) start().catch(showError);
else location.replace(classPage);
