/** The page of one writing exercise, as a puzzle with a link. */

import { solvedCount } from "../learn/progress.js";
import { seedInAddress } from "../learn/puzzle-address.js";
import { fill, find, set } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { say } from "../lib/i18n.js";
import { orNotFound } from "../lib/not-found.js";
import { url } from "../lib/urls.js";
import { openExercise } from "./practice.js";

const home = find("[data-exercise]");
/** @type {{kind: import("../lib/schema.js").ExerciseJson["kind"], units: string[]}} */
const { kind, units } = JSON.parse(home.dataset.exercise ?? "");
const unit = new URLSearchParams(location.search).get("unit") ?? units[0];
const params = { kind, unit, seed: Number(seedInAddress()) };
const another = find(".exercise-bar a");

function showUnit() {
  const facts = { number: units.indexOf(unit) + 1, title: say(`course.${unit}.title`) };
  fill(find(".eyebrow"), say("learn.course.unit", facts));
  set(another, { href: url(`/puzzles/${kind}`, { unit }) });
}

function showCount() {
  const count = solvedCount(kind);
  fill(find("[data-solved]"), count > 0 && say("puzzle.hub.solved", { count }));
}

async function start() {
  const { element, checkButton } = await orNotFound(
    openExercise(params, () => {
      showCount();
      checkButton.classList.remove("button--main");
      another.classList.add("button--main");
    }),
  );
  fill(home, element);
  another.after(checkButton);
}

if (units.includes(unit)) showUnit();
showCount();
start().catch((error) => fill(home, errorMessage(error)));
