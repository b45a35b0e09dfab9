/** A unit's result, which follows its match, and its last screen. */

import { readProgress } from "../learn/course-progress.js";
import { misreadingList } from "../learn/misreading-list.js";
import { starShape } from "../learn/star-shape.js";
import { h, parseMarkup } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { IS_SITE, url } from "../lib/urls.js";
import { button } from "../table/dialog.js";
import { fileOffer } from "./file-offer.js";
import { showMessage, showProgress } from "./frame.js";

/** @import { ActionCardArt, CourseUnitJson, UnitSummaryJson } from "../lib/schema.js" */

/**
 * @param {CourseUnitJson} unit
 * @param {UnitSummaryJson} result
 * @param {() => unknown} tryAgain
 * @param {() => unknown} goOn
 */
export function showResult(unit, result, tryAgain, goOn) {
  const { passed, cards } = result;
  const body = [
    starRow(result),
    h("p", { class: "unit__text" }, say("unit.result.for", result)),
    h(
      "ul",
      { class: "unit-result__tallies" },
      h("li", null, say("unit.result.questions", result.questions)),
      h("li", null, say("unit.result.turns", result.turns)),
    ),
    h(
      "p",
      { class: "muted" },
      say("unit.result.pass", { count: result.stars_to_pass, answers: result.answers_to_pass }),
    ),
    cards.length > 0 && [
      h("h3", null, say("unit.result.cards")),
      h("ul", { class: "unit-result__cards" }, cards.map(solvedCard)),
    ],
  ];
  const buttons = [
    button(say("unit.result.map"), url("/learn")),
    button(say("unit.result.again"), tryAgain),
    button(say("put_right.go_on"), goOn, { kind: "main" }),
  ];
  showProgress("match", 1);
  const title = say(passed ? "unit.result.passed" : "unit.result.not_passed", unit);
  showMessage(title, h("div", { class: "unit-result" }, body), buttons);
}

/**
 * @param {CourseUnitJson} unit
 * @param {UnitSummaryJson} result
 * @param {() => unknown} tryAgain
 */
export function showEnd(unit, result, tryAgain) {
  const { passed } = result;
  const misreadings = Object.entries(readProgress().misreadings ?? {}).filter(
    ([, record]) => record.state !== "cleared",
  );
  const body = [
    h("div", { class: "unit-result" }, starRow(result)),
    IS_SITE && fileOffer(),
    misreadings.length > 0 && [h("h3", null, say("put_right.title")), misreadingList(misreadings)],
  ];
  const again = button(say("unit.result.again"), tryAgain, passed ? {} : { kind: "main" });
  const look = /** @type {const} */ ({ kind: "main" });
  const next = unit.next && url(`/course/${unit.next}`);
  const buttons = [
    button(say("unit.result.map"), url("/learn"), passed && !next ? look : {}),
    again,
    next && button(say("unit.result.next"), next, passed ? look : {}),
  ];
  showProgress("check_up", 1);
  showMessage(say(passed ? "unit.end.passed" : "unit.end.not_passed", unit), body, buttons);
}

/** @param {UnitSummaryJson} result */
function starRow({ stars, needed }) {
  const items = needed.map((count, index) =>
    h(
      "li",
      { "data-earned": index < stars, style: { "--order": index } },
      starShape(),
      say("unit.result.needed", { count }),
    ),
  );
  return [
    h("ol", { class: "unit-result__stars" }, items),
    h("p", { class: "unit-result__count" }, say("unit.result.stars", { stars, of: needed.length })),
  ];
}

/** @param {ActionCardArt} card */
function solvedCard({ svg: picture, title }) {
  return h(
    "li",
    null,
    h("span", { class: "face", "aria-hidden": true }, parseMarkup(picture)),
    title,
  );
}
