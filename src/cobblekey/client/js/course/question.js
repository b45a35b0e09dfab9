/** Some code and a run, with True and False to choose from. Then the verdict and the trace. */

import { describeRefusal, refusalFacts } from "../boards/cards/refusals.js";
import { refutationView } from "../check-up/refutation.js";
import { createCardReader } from "../learn/card-reader.js";
import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { announce } from "../table/announcer.js";
import { button } from "../table/dialog.js";
import { sound } from "../table/sound.js";
import { showPanel } from "./frame.js";
import { markedText } from "./prose.js";

/** @import { Deck } from "../boards/cards/deck.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { ActionCardArt, ExampleJson, TraceJson } from "../lib/schema.js" */

/**
 * @typedef {object} Question
 * @property {string} heading
 * @property {Child} text
 * @property {string} [notice]
 * @property {Child} [aside] Beside the heading.
 * @property {ActionCardArt} card
 * @property {string[]} run
 * @property {boolean} [sameCode] Whether only the run has changed since the last screen.
 * @property {Outcome | null} outcome Null until it is answered.
 * @property {(solves: boolean) => unknown} onAnswer
 * @property {() => unknown} onNext
 */

/** @typedef {{right: boolean, trace: TraceJson, example?: ExampleJson | null}} Outcome */

const ACTION = "question";

/** @param {Question} question */
export async function showQuestion(question) {
  const { card, run, outcome, notice } = question;
  const queries = {
    cards: async () => ({ actions: { [ACTION]: card } }),
    async trace() {
      if (!outcome) throw new Error("A question has no trace until it is answered.");
      return outcome.trace;
    },
  };
  const reader = await createCardReader(queries, "read");
  const inspector = reader.inspector();
  const heading = h("h2", { class: "eyebrow", tabindex: -1 }, question.heading);
  // The misreading is only a guess, so the whole trace is still on offer.
  const trace = () =>
    showQuestion({ ...question, outcome: outcome && { ...outcome, example: null } });
  const aside = outcome?.example
    ? button(say("put_right.trace"), trace, { kind: "quiet" })
    : question.aside;
  const body = [
    h("div", { class: "unit__heading" }, heading, aside),
    notice && h("p", { class: "unit__notice" }, icon("undo"), notice),
    question.text && !outcome?.example && h("p", { class: "unit__text" }, question.text),
    outcome?.example ? refutationView(outcome.example) : inspector.element,
  ];
  if (outcome) {
    const note = verdict(outcome, reader.deck);
    const next = button(say("unit.next"), question.onNext, { kind: "main" });
    showPanel(body, [note, h("div", { class: "unit__buttons" }, next)]);
    inspector.show([{ action: ACTION, cards: run, judged: true }]);
    await inspector.traced();
    inspector.element.scrollIntoView({ block: "nearest" });
    note.focus({ preventScroll: true });
    sound(outcome.right ? "score" : "refuse");
    return;
  }
  const asked = prompt(question, reader.deck);
  showPanel(body, [asked, choices(question.onAnswer)]);
  inspector.show([{ action: ACTION, cards: run, judged: false }]);
  if (question.sameCode) inspector.element.scrollIntoView({ block: "nearest" });
  // Focus never goes to an answer, so a repeated Enter cannot choose one.
  (question.sameCode ? asked : heading).focus({ preventScroll: true });
  if (question.sameCode) announce(run.map(reader.deck.name).join(", "));
}

/**
 * @param {Question} question
 * @param {Deck} deck
 */
function prompt({ sameCode }, deck) {
  const takesOne = deck.takesOne(ACTION);
  const key = `unit.${sameCode ? "ask_again" : "ask"}.${takesOne ? "card" : "cards"}`;
  return h(
    "p",
    { class: "unit__prompt", id: "prompt", tabindex: -1 },
    say(key),
    !takesOne && h("small", null, markedText(say("unit.error_is_false"))),
  );
}

/** @param {Question["onAnswer"]} onAnswer */
function choices(onAnswer) {
  let isAnswered = false;
  /** @param {boolean} solves */
  function choice(solves) {
    /** @param {{currentTarget: HTMLElement}} click */
    function onclick({ currentTarget }) {
      if (isAnswered) return;
      isAnswered = true;
      currentTarget.dataset.chosen = "";
      onAnswer(solves);
    }
    return h(
      "button",
      { type: "button", class: "button unit__choice", onclick },
      h("code", { lang: "en" }, solves ? "True" : "False"),
      " ",
      h("small", null, say(solves ? "unit.yes" : "unit.no")),
    );
  }
  const group = { class: "unit__buttons", role: "group", "aria-labelledby": "prompt" };
  return h("div", group, choice(true), choice(false));
}

/**
 * @param {Outcome} outcome
 * @param {Deck} deck
 */
function verdict({ right, trace }, deck) {
  const { cause } = refusalFacts(trace.refusal);
  const brokeOff = cause !== undefined && !cause.code.startsWith("run_returned");
  const reason = brokeOff
    ? `${describeRefusal(cause, deck)} ${say("unit.counts_as_false")}`
    : say("unit.code_answers", { answer: trace.solved ? "True" : "False" });
  return h(
    "p",
    { class: ["unit__verdict verdict", right ? "verdict--good" : "verdict--bad"], tabindex: -1 },
    icon(right ? "check" : "cross"),
    h(
      "span",
      null,
      h("b", null, say(right ? "unit.right" : "unit.wrong")),
      " ",
      markedText(reason),
    ),
  );
}
