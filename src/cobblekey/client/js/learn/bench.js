/** One Action Card to study: runs that solve it, near misses, and a run of your own. */

import "./marks.js";
import { ASTERISK } from "../boards/cards/deck.js";
import { find, h, icon, symbol } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { announce } from "../table/announcer.js";
import { createReader, problem } from "./reader.js";

/** @import { Child } from "../lib/dom.js" */

const COLOURS = ["blue", "green", "red", "yellow"];
const VALUES = [0, 1, 2, 3, 4, 5, 6, 7];
const MAX_RUN = 6;

/** @param {HTMLElement} desk */
async function openBench(desk) {
  /** @type {{card: string, record: unknown, examples: string[][][]}} */
  const { card: action, record, examples } = JSON.parse(desk.dataset.bench ?? "");
  const { deck, inspector: create } = await createReader(record, "guided");
  const inspector = create();
  const choices = h("div", { class: "desk__choices" });
  const rewind = h(
    "button",
    { type: "button", class: "button", onclick: inspector.rewind },
    icon("play"),
    say("learn.bench.rewind"),
  );
  desk.append(h("div", { class: "desk__code" }, inspector.element, rewind), choices);
  /** @type {string[]} */
  let own = [];
  // A longer run gives a loop more to show.
  let shown = examples[1][0];
  let colour = COLOURS[0];

  /** @param {string[]} run */
  async function watch(run) {
    shown = run;
    draw();
    const trace = await inspector.traced();
    if (run !== shown || !trace) return;
    const words = say(trace.solved ? "cards.inspector.solved" : "cards.inspector.unsolved");
    announce(`${formatList(run.map(deck.name))}: ${words}`);
    draw(trace.solved);
  }

  /** @param {string[]} run */
  function build(run) {
    own = run;
    watch(own);
  }

  /** @param {string[]} run */
  function example(run) {
    const marks = { "aria-pressed": run === shown, "aria-label": formatList(run.map(deck.name)) };
    function onclick() {
      watch(run);
      inspector.element.scrollIntoView({ block: "nearest" });
    }
    const faces = run.map((card) => deck.face(card));
    return h("button", { type: "button", class: "pick", ...marks, onclick }, faces);
  }

  /** @param {string} card */
  function key(card) {
    const full = own.length === MAX_RUN;
    const onclick = () => !full && build(deck.takesOne(action) ? [card] : [...own, card]);
    const marks = { "aria-label": say("learn.bench.add", { card }), "aria-disabled": full };
    return h("button", { type: "button", class: "pick", ...marks, onclick }, deck.face(card));
  }

  /** @param {string} name */
  function tab(name) {
    function onclick() {
      colour = name;
      watch(shown);
    }
    const marks = { "aria-pressed": name === colour, "aria-label": say(`learn.colour.${name}`) };
    const shape = symbol(`shape-${name}`, { class: "pick__shape" });
    return h("button", { type: "button", class: "pick", ...marks, onclick }, shape);
  }

  /** @type {(name: string, mark: string, ...content: Child[]) => HTMLElement} */
  const part = (name, mark, ...content) =>
    h(
      "section",
      { class: `tray tray--${name} panel`, "aria-labelledby": name },
      h("h2", { id: name }, icon(mark), say(`learn.bench.${name}`)),
      content,
    );

  /** @param {boolean} [solved] */
  function draw(solved) {
    inspector.show([{ action, cards: shown, judged: true }]);
    /** @param {number} side */
    const runs = (side) =>
      h(
        "div",
        { class: "row" },
        examples.map((pair) => example(pair[side])),
      );
    const undo = h(
      "button",
      {
        type: "button",
        class: "button",
        "aria-disabled": own.length === 0,
        onclick: () => own.length > 0 && build(own.slice(0, -1)),
      },
      icon("undo"),
      say("learn.bench.undo"),
    );
    const verdict =
      shown === own &&
      solved !== undefined &&
      h(
        "b",
        { class: solved ? "verdict--good" : "verdict--bad" },
        icon(solved ? "check" : "cross"),
        say(solved ? "cards.inspector.solved" : "cards.inspector.unsolved"),
      );
    const laid =
      own.length > 0 ? example(own) : h("p", { class: "muted" }, say("learn.bench.empty"));
    patch(
      choices,
      part("solving", "check", runs(0)),
      part("misses", "cross", runs(1)),
      part(
        "own",
        "cards",
        h("div", { class: "row tray__run" }, laid, verdict),
        h("div", { class: "row" }, COLOURS.map(tab), undo),
        h("div", { class: "row" }, [...VALUES.map((n) => colour[0] + n), ASTERISK].map(key)),
      ),
    );
  }

  draw();
}

const desk = find("[data-bench]");
openBench(desk).catch((error) => desk.append(problem(error)));
