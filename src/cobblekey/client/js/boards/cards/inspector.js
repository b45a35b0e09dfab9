/** An Action Card at a readable size, with its run and a trace to step through. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { centre, pause, reducedMotion } from "../../lib/motion.js";
import { memo, patch } from "../../lib/patch.js";
import { band, listing } from "./code.js";
import { refusalFacts } from "./refusals.js";
import {
  printedText,
  runRow,
  stepControls,
  stepList,
  verdictNote,
  verdictWord,
  wayIcon,
} from "./trace.js";
import { describeReduction, working } from "./working.js";

/** @import { Deck } from "./deck.js" */
/** @import { CardContext, CardSource, Trace } from "./types.js" */

/**
 * @typedef {object} Subject
 * @property {string} action
 * @property {string[]} cards Its run, which may be empty.
 * @property {boolean} judged Whether the trace and the verdict may be shown.
 * @property {string} [way] The way that the run is read on a Cobble table.
 * @property {string} [at]
 * @property {string[]} [cells]
 */

/** @typedef {ReturnType<typeof createInspector>} Inspector */

/** Playing a trace through takes about this long, however many steps it has. */
const TRACE_MS = 3500;
const STEP_MS = 500;
/** The selected tab, line of code and step, each of which may have to be scrolled to. */
const MARKERS = '.band[aria-current="true"], [aria-current="step"]';

/**
 * @param {CardSource & Pick<CardContext, "announce">} context
 * @param {Deck} deck
 * @param {{title?: string, onTab?: () => void}} [options]
 */
export function createInspector(context, deck, { title, onTab } = {}) {
  const element = h("section", { class: "panel inspector", tabindex: -1 });
  element.ariaLabel = title ?? say("cards.inspector.title");
  /** @type {Map<string, Trace>} */
  const traces = new Map();
  /** @type {Subject[]} */
  let subjects = [];
  let shown = "";
  let tab = 0;
  /** @type {number | null} Null shows the last step. */
  let step = null;
  /** How many of that step's reductions are on show. */
  let worked = 0;
  let open = false;
  /** A short screen has room for the code only while the player asks to read it. */
  let reading = false;
  /** @type {Promise<unknown>} */
  let loading = Promise.resolve();

  /** @param {Subject} subject */
  const keyOf = ({ action, cards }) => [action, ...cards].join(" ");
  const current = () => subjects.at(tab);
  function currentTrace() {
    const subject = current();
    return subject?.judged ? traces.get(keyOf(subject)) : undefined;
  }

  /** @param {number} index */
  function selectTab(index) {
    tab = index;
    step = null;
    worked = 0;
    draw();
    const subject = current();
    if (!subject?.judged || subject.cards.length === 0 || currentTrace()) return;
    const { action, cards } = subject;
    loading = context
      .ask("trace", { action, cards })
      .then((trace) => traces.set(keyOf(subject), trace))
      // A failed request is ignored: the code and the run stay on show, without a trace.
      .then(draw, () => {});
  }

  /** @param {number} to */
  function selectStep(to) {
    step = to;
    worked = 0;
    draw();
    const steps = currentTrace()?.steps ?? [];
    const facts = { ...steps[to], step: to + 1, count: steps.length };
    context.announce(say("cards.inspector.step_aloud", facts));
    if (steps[to].printed) {
      context.announce(`${say("cards.inspector.printed")}: ${steps[to].printed}`);
    }
  }

  /** @param {number} count */
  function showReductions(count) {
    worked = count;
    draw();
    const newest = currentTrace()?.steps.at(step ?? -1)?.reductions[count - 1];
    if (!newest) return;
    context.announce(describeReduction(newest));
    element.querySelector(".working")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} wanted */
  function expand(wanted) {
    if (open === wanted && !reading) return;
    open = wanted;
    reading = false;
    draw();
  }

  /** @param {boolean} wanted */
  function read(wanted) {
    if (reading === wanted && !open) return;
    open = false;
    reading = wanted;
    draw();
  }

  /**
   * @param {Subject} subject
   * @param {number} index
   */
  function tabFor({ action, way }, index) {
    const content = [band(deck, action), way && wayIcon(way)];
    if (subjects.length === 1) return h("div", { class: "band" }, content);
    const label = way ? `${deck.label(action)}, ${say(`cards.way.${way}`)}` : deck.label(action);
    const onclick = () => {
      selectTab(index);
      onTab?.();
    };
    const marks = { "aria-current": index === tab, "aria-label": label };
    return h("button", { type: "button", class: "band", ...marks, onclick }, content);
  }

  /** @param {Trace | undefined} trace */
  function expandButton(trace) {
    const words = trace
      ? say("cards.inspector.open", { verdict: verdictWord(trace.solved) })
      : say("cards.inspector.more");
    return h(
      "button",
      {
        type: "button",
        class: "inspector__opener",
        "aria-expanded": open,
        "aria-label": words,
        onclick: () => expand(!open),
      },
      trace && icon(trace.solved ? "check" : "cross"),
      h("span", null, trace ? say("cards.inspector.trace") : words),
      icon(open ? "down" : "up"),
    );
  }

  function foldButton() {
    const look = { type: "button", class: "inspector__fold", "data-key": "fold" };
    return h(
      "button",
      { ...look, "aria-expanded": reading, onclick: () => read(!reading) },
      h("span", null, say("cards.inspector.code")),
      icon(reading ? "down" : "up"),
    );
  }

  function draw() {
    const subject = current();
    const trace = currentTrace();
    element.classList.toggle("inspector--open", open && subject !== undefined);
    element.classList.toggle("inspector--reading", reading && subject !== undefined);
    element.classList.toggle("inspector--empty", subject === undefined);
    element.classList.toggle("inspector--traced", trace !== undefined);
    if (!subject) {
      const empty = h("p", { class: "inspector__empty muted" }, say("cards.inspector.empty"));
      return patch(element, empty);
    }
    const { action, cards } = subject;
    const { kind, points, author } = deck.action(action);
    const takes = deck.takesOne(action) ? "takes_one" : "takes_many";
    const at = step ?? (trace?.steps.length ?? 0) - 1;
    const blamed = step === null && trace?.refusal ? refusalFacts(trace.refusal) : undefined;
    const line = blamed?.line ?? trace?.steps[at]?.line;
    const marked = blamed ? [blamed.index] : (trace?.steps[at]?.reads ?? []);
    const code = { class: "inspector__code", tabindex: 0, role: "group" };
    const keys = { "aria-description": say("glossary_hint.aloud") };
    const stepped = trace !== undefined && trace.steps.length > 0;
    const details = { class: "inspector__details", tabindex: 0, role: "group" };
    patch(
      element,
      h(
        "div",
        { class: "inspector__tabs" },
        h("div", { class: "inspector__bands" }, subjects.map(tabFor)),
        expandButton(trace),
        !trace && foldButton(),
      ),
      h(
        "p",
        { class: "inspector__about muted" },
        say(`cards.inspector.${takes}`, { kind, count: points }),
        author && ` ${say("invent.written_by", { name: author })}`,
      ),
      h(
        "div",
        { ...code, ...keys, "aria-label": say("cards.inspector.code") },
        memo("code", "", [action, line], () => listing(deck, action, line)),
      ),
      stepped &&
        stepControls(trace, at, selectStep, working(trace.steps[at], worked, showReductions)),
      cards.length > 0 &&
        h(
          "div",
          { ...details, "data-key": "details", "aria-label": say("cards.inspector.trace") },
          stepped && printedText(trace, at),
          runRow(deck, subject, trace, marked),
          stepped && stepList(trace, at, selectStep),
          trace && verdictNote(deck, trace),
        ),
    );
    // Measuring lays the page out, so it waits until the board has drawn its own changes.
    queueMicrotask(scrollToMarkers);
  }

  function scrollToMarkers() {
    for (const marker of element.querySelectorAll(MARKERS)) centreInScroller(marker);
    for (const log of element.querySelectorAll(".working, .printed__text")) {
      log.scrollTop = log.scrollHeight;
    }
  }

  element.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") expand(false);
  });
  draw();

  return {
    element,
    expand,
    read,

    /** Whether it has been opened, to read the code or the trace. */
    get inUse() {
      return (open || reading) && subjects.length > 0;
    },

    get current() {
      return current();
    },

    /**
     * Showing the same subjects again keeps the player's place in them.
     * @param {Subject[]} wanted
     * @param {number} [first] The tab to start on.
     */
    show(wanted, first = 0) {
      const key = JSON.stringify([wanted, first, context.help]);
      if (key === shown) return;
      shown = key;
      subjects = wanted;
      selectTab(first);
    },

    /** The trace on show, once it has come. */
    async traced() {
      await loading;
      return currentTrace();
    },

    rewind() {
      if (currentTrace()?.steps.length) selectStep(0);
    },

    /**
     * Step through the trace from the top.
     * @param {AbortSignal} signal
     */
    async playThrough(signal) {
      if (reducedMotion()) return;
      const mine = shown;
      await loading;
      const count = currentTrace()?.steps.length ?? 0;
      for (let next = 0; next < count && shown === mine && !signal.aborted; next++) {
        step = next;
        worked = 0;
        draw();
        await pause(Math.min(STEP_MS, TRACE_MS / count), signal);
      }
      if (signal.aborted) return;
      step = null;
      worked = 0;
      draw();
    },
  };
}

/**
 * Unlike `scrollIntoView`, this never moves the page.
 * @param {Element} element
 */
function centreInScroller(element) {
  const scroller = element.closest(".inspector__bands, .inspector__code, .steps__list");
  if (!scroller) return;
  const from = centre(scroller.getBoundingClientRect());
  const to = centre(element.getBoundingClientRect());
  scroller.scrollBy(to.x - from.x, to.y - from.y);
}
