/** The page of one writing exercise, as a puzzle with a link. */

import { solvedCount } from "../learn/progress.js";
import { fill, find } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { openExercise } from "./practice.js";

const home = find("[data-exercise]");
const params = JSON.parse(home.dataset.exercise ?? "");
const another = find(".exercise-bar a");

function showCount() {
  const count = solvedCount(params.kind);
  fill(find("[data-solved]"), count > 0 && say("puzzle.hub.solved", { count }));
}

async function start() {
  const { element, checkButton } = await openExercise(params, () => {
    showCount();
    checkButton.classList.remove("button--main");
    another.classList.add("button--main");
  });
  fill(home, element);
  another.after(checkButton);
}

showCount();
start().catch((error) => fill(home, errorMessage(error)));
