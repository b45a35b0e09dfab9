/** A check-up's question: some code, and True or False for each of a few runs. */

import { markedText } from "../course/prose.js";
import { fill, h } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { codeBox, runName, runView } from "./parts.js";

/**
 * @typedef {object} PosedRuns
 * @property {boolean} takes_one
 * @property {string[]} lines
 * @property {string[][]} runs
 */

/**
 * Make it once for each question: the choices so far are held in its elements.
 * @param {PosedRuns} question
 * @param {(answers: boolean[]) => unknown} onAnswer Until it settles, nothing more is sent.
 * @param {{chosen?: unknown, onChoose?: (chosen: (boolean | null)[]) => unknown}} [draft]
 *   For a page that keeps the choices through a reload.
 * @returns `send` is the button, which the page places.
 */
export function askRuns(question, onAnswer, { chosen: kept, onChoose } = {}) {
  const { takes_one, runs } = question;
  /** @type {(boolean | null)[]} */
  const chosen = runs.map((_, at) =>
    Array.isArray(kept) && typeof kept[at] === "boolean" ? kept[at] : null,
  );
  const problem = h("p", { class: "check-ask__problem", role: "alert" });
  let isSending = false;

  /** @type {(at: number, solves: boolean) => HTMLElement} */
  function choice(at, solves) {
    function onchange() {
      chosen[at] = solves;
      fill(problem);
      onChoose?.([...chosen]);
    }
    const checked = chosen[at] === solves;
    return h(
      "label",
      { class: "check-choice" },
      h("input", { type: "radio", name: `run-${at}`, value: String(solves), checked, onchange }),
      h("code", { lang: "en" }, solves ? "True" : "False"),
    );
  }

  const rows = runs.map((run, at) =>
    h(
      "div",
      { class: "check-ask__run", role: "radiogroup", "aria-label": runName(run) },
      runView(run, takes_one),
      choice(at, true),
      choice(at, false),
    ),
  );

  async function onclick() {
    const missing = chosen.indexOf(null);
    if (missing >= 0) {
      fill(problem, say("ask_runs.unfinished"));
      rows[missing].querySelector("input")?.focus();
      return;
    }
    if (isSending) return;
    isSending = true;
    try {
      await onAnswer(chosen.map(Boolean));
    } finally {
      isSending = false;
    }
  }

  const prompt = h(
    "p",
    { class: "check-ask__prompt" },
    say(takes_one ? "ask_runs.card" : "ask_runs.cards"),
    !takes_one && h("small", null, " ", markedText(say("unit.error_is_false"))),
  );
  const look = { type: "button", class: "button button--main", onclick };
  return {
    element: h(
      "div",
      { class: "check-ask" },
      codeBox(question),
      h("div", { class: "check-ask__runs" }, prompt, problem, rows),
    ),
    send: h("button", look, say("ask_runs.send")),
  };
}
