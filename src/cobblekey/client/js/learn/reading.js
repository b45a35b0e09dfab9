/** The puzzles that need no board: does it solve, and what could the Asterisk be? */

import { ASTERISK } from "../boards/cards/deck.js";
import { fill, find, h, icon } from "../lib/dom.js";
import { formatList, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { announce } from "../table/announcer.js";
import { button, headline, loadPuzzle } from "./puzzle.js";
import { createReader, problem } from "./reader.js";

/** @import { Verdict } from "./puzzle.js" */

/** @param {HTMLElement} desk */
async function pose(desk) {
  const puzzle = await loadPuzzle();
  const { kind, runs, choices } = puzzle;
  // A title would give the answer away.
  const { deck, inspector } = await createReader(puzzle.records[0], "read");
  const inspectors = runs.map(({ action }) => inspector(deck.name(action)));
  const panel = h("section", { class: "desk__choices tray panel" });
  const code = inspectors.map(({ element }) => element);
  fill(desk, h("div", { class: "desk__code" }, code), panel);
  fill(find("#rung"), puzzle.place && ` · ${puzzle.place}`);
  /** @type {Set<string>} */
  const picked = new Set();
  /** @type {Verdict | null} */
  let verdict = null;
  /** @type {unknown} */
  let trouble = null;
  /** The card in the Asterisk's place, once the code may be run. */
  let watched = ASTERISK;
  const fitting = () => verdict?.answers[0].split(" ") ?? [];

  /** @param {string} answer */
  async function send(answer) {
    try {
      [verdict, trouble] = [await puzzle.answer(answer), null];
    } catch (error) {
      trouble = error;
      return draw();
    }
    const mistaken = choices.find((card) => picked.has(card) !== fitting().includes(card));
    if (kind === "asterisk") watched = mistaken ?? fitting()[0];
    draw();
    // The trace makes the code taller, and would push the result out of sight.
    await Promise.all(inspectors.map((one) => one.traced()));
    find(".result").focus();
  }

  function check() {
    if (picked.size > 0) return send([...picked].join(" "));
    trouble = new Error(say("puzzle.asterisk.pick_first"));
    draw();
  }

  /** @param {string} card */
  function candidate(card) {
    const fits = fitting().includes(card);
    function onclick() {
      if (verdict) {
        watched = card;
        announce(say("cards.inspector.stands_for", { card }));
      } else if (!picked.delete(card)) picked.add(card);
      trouble = null;
      draw();
    }
    const judged = say(`puzzle.asterisk.${fits ? "fits" : "misfits"}`, { card });
    return h(
      "button",
      {
        type: "button",
        class: "pick",
        "aria-pressed": verdict ? card === watched : picked.has(card),
        "aria-label": verdict ? judged : deck.name(card),
        onclick,
      },
      deck.face(card),
      verdict &&
        h("span", { class: `pick__mark pick__mark--${fits}` }, icon(fits ? "check" : "cross")),
    );
  }

  function question() {
    if (kind === "solves") {
      const answers = choices.map((word) => button(`solves.${word}`, () => send(word)));
      return [
        h("p", null, say("puzzle.solves.help")),
        !verdict && h("div", { class: "row" }, answers),
      ];
    }
    return [
      h("p", null, say(`puzzle.asterisk.${runs.length > 1 ? "crossing" : "help"}`)),
      h("div", { class: "candidates" }, choices.map(candidate)),
      !verdict && h("p", { class: "row" }, button("asterisk.check", check)),
    ];
  }

  /** @param {Verdict} verdict */
  function result({ right, answers }) {
    const why =
      kind === "solves"
        ? `${say(`puzzle.solves.was_${answers[0]}`)} ${say("puzzle.watch")}`
        : say("puzzle.asterisk.result", { cards: formatList(fitting().map(deck.name)) });
    const tone = right ? "verdict--good" : "verdict--bad";
    const about = say("puzzle.concept", { name: say(`concept.${puzzle.concept}.name`) });
    return [
      h(
        "p",
        { class: ["result verdict", tone], tabindex: -1 },
        icon(right ? "check" : "cross"),
        h("span", null, h("b", null, headline(right)), " ", why),
      ),
      h(
        "p",
        { class: "row" },
        puzzle.onward(),
        h("a", { class: "button", href: `/cards/${puzzle.card}` }, icon("book"), about),
      ),
    ];
  }

  function draw() {
    runs.forEach(({ action, cards }, at) => {
      const filled = cards.map((card) => (card === ASTERISK ? watched : card));
      inspectors[at].show([{ action, cards: filled, judged: verdict !== null }]);
    });
    patch(panel, question(), verdict && result(verdict), trouble ? problem(trouble) : null);
  }

  draw();
}

const desk = find(".desk");
pose(desk).catch((error) => desk.append(problem(error)));
