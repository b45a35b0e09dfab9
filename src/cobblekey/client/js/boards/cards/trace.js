/** The parts of the inspector that show code being run: the run, the steps and the verdict. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { inCodeOrder } from "./code.js";
import { ASTERISK } from "./deck.js";
import { describeRefusal, refusalFacts } from "./refusals.js";

/** @import { Deck } from "./deck.js" */
/** @import { Subject } from "./inspector.js" */
/** @import { Trace } from "./types.js" */

/**
 * @param {Deck} deck
 * @param {Subject} subject
 * @param {Trace | undefined} trace
 * @param {(number | undefined)[]} marked The indexes of the cards to highlight.
 */
export function runRow(deck, { action, cards, way }, trace, marked) {
  const one = deck.takesOne(action);
  const items = cards.map((card, index) => {
    const standIn = card === ASTERISK ? trace?.stand_ins[index] : undefined;
    const label = standIn ? say("cards.inspector.stands_for", { card: standIn }) : deck.name(card);
    return h(
      "li",
      { class: ["run__card", marked.includes(index) && "run__card--read"] },
      deck.face(card),
      h("span", { class: "visually-hidden" }, label),
      standIn && h("span", { class: "run__as", "aria-hidden": true }, deck.inline([standIn])),
      !one && h("code", { "aria-hidden": true }, `[${index}]`),
    );
  });
  return h(
    "div",
    { class: "inspector__part run" },
    heading(say("cards.inspector.run"), way && [say(`cards.way.${way}`), wayIcon(way)]),
    h("code", { class: "run__name" }, one ? "card =" : "cards ="),
    h("ol", { class: "run__cards" }, items),
  );
}

/** @param {string} way */
export function wayIcon(way) {
  return h("span", { class: `way way--${way}` }, icon("arrow"));
}

/**
 * @param {Trace} trace
 * @param {number} at
 * @param {(step: number) => void} go
 */
export function stepList({ steps, cut }, at, go) {
  const rows = steps.map(({ line, shown, result, depth }, index) =>
    h(
      "li",
      { class: "step", "aria-current": index === at ? "step" : null, onclick: () => go(index) },
      h("span", { class: "muted" }, say("cards.inspector.line", { line })),
      h("code", { style: { "margin-left": `${Math.min(depth, 4)}ch` } }, inCodeOrder(shown)),
      h("code", { class: "step__result" }, result !== shown && inCodeOrder(result)),
    ),
  );
  const values = Object.entries(steps[at]?.variables ?? {}).map((pair) =>
    inCodeOrder(pair.join(" = ")),
  );
  const title = say("cards.inspector.steps");
  return h(
    "div",
    { class: "inspector__part steps" },
    heading(title, values.length > 0 && h("code", { class: "steps__values" }, values.join(", "))),
    h("ol", { class: "steps__list", tabindex: 0, "aria-label": title }, rows),
    cut && h("p", { class: "muted" }, say("cards.inspector.cut")),
  );
}

/**
 * What `print` has written by the end of a step. A run that never prints has no such part.
 * @param {Trace} trace
 * @param {number} at
 */
export function printedText({ steps }, at) {
  if (!steps.some(({ printed }) => printed)) return null;
  const written = steps.slice(0, at + 1).map(({ printed }) => printed);
  const title = say("cards.inspector.printed");
  const box = { class: "printed__text", tabindex: 0, role: "group", "aria-label": title };
  return h(
    "div",
    { class: "inspector__part printed", "data-key": "printed" },
    h("span", { class: "eyebrow" }, title),
    h("pre", box, h("samp", null, written.join(""))),
  );
}

/**
 * @param {Trace} trace
 * @param {number} at
 * @param {(step: number) => void} go
 * @param {import("../../lib/dom.js").Child} more
 */
export function stepControls({ steps }, at, go, more) {
  /** @type {(key: string, name: string, to: number) => HTMLElement} */
  const stepper = (key, name, to) =>
    h(
      "button",
      {
        type: "button",
        class: "button",
        "aria-label": say(`cards.inspector.${key}`),
        "aria-disabled": !steps[to],
        onclick: () => {
          if (steps[to]) go(to);
        },
      },
      icon(name),
    );
  return h(
    "div",
    { class: "steps__controls", "data-key": "controls" },
    stepper("earlier", "back", at - 1),
    stepper("later", "next", at + 1),
    h(
      "label",
      { class: "muted" },
      say("cards.inspector.step", { step: at + 1, count: steps.length }),
      h("progress", { value: at + 1, max: steps.length }),
    ),
    more,
  );
}

/**
 * @param {Deck} deck
 * @param {Trace} trace
 */
export function verdictNote(deck, { solved, refusal }) {
  const why = refusal ? describeRefusal(refusalFacts(refusal).cause ?? refusal, deck) : null;
  return h(
    "p",
    { class: ["verdict", solved ? "verdict--good" : "verdict--bad"] },
    icon(solved ? "check" : "cross"),
    h(
      "span",
      null,
      h("b", null, `${verdictWord(solved)}. `),
      why ?? say("cards.inspector.solved_why"),
    ),
  );
}

/** @param {boolean} solved */
export function verdictWord(solved) {
  return say(solved ? "cards.inspector.solved" : "cards.inspector.unsolved");
}

/**
 * @param {string} title
 * @param {import("../../lib/dom.js").Child} aside
 */
function heading(title, aside) {
  return h(
    "div",
    { class: "inspector__heading" },
    h("span", { class: "eyebrow" }, title),
    aside && h("span", { class: "inspector__aside muted" }, aside),
  );
}
