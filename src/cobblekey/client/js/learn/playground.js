/** A playground for one Action Card: runs that solve it, near misses, and a run of your own. */

import { find, h, icon } from "../lib/dom.js";
import { errorMessage } from "../lib/errors.js";
import { formatList, say } from "../lib/i18n.js";
import { patch } from "../lib/patch.js";
import { announce } from "../table/announcer.js";
import { createCardReader, practiceQueries } from "./card-reader.js";
import { createRunKeys } from "./run-keys.js";

/** @import { RecordJson } from "../lib/schema.js" */
/** @import { Child } from "../lib/dom.js" */

const MAX_RUN = 6;

/** @param {HTMLElement} workspace */
async function openPlayground(workspace) {
  /** @type {{card: string, record: RecordJson, examples: string[][][]}} */
  const { card: action, record, examples } = JSON.parse(workspace.dataset.playground ?? "");
  const { deck, inspector: create } = await createCardReader(practiceQueries(record), "guided");
  const inspector = create();
  const exampleTrays = h("div", { class: "workspace__choices" });
  const ownTray = h("div", { class: "workspace__choices" });
  const rewind = h(
    "button",
    { type: "button", class: "button", onclick: startTrace },
    icon("play"),
    say("learn.playground.rewind"),
  );
  const code = h("div", { class: "workspace__code" }, inspector.element, rewind);
  workspace.append(exampleTrays, code, ownTray);
  /** @type {string[]} */
  let own = [];
  // A longer run gives a loop more to show.
  let shown = examples[1][0];
  const runKeys = createRunKeys(MAX_RUN, setOwnRun, () => showRun(shown));

  function revealCode() {
    inspector.element.scrollIntoView({ block: "nearest" });
  }

  function startTrace() {
    inspector.rewind();
    revealCode();
  }

  /** @param {string[]} run */
  async function showRun(run) {
    shown = run;
    draw();
    const trace = await inspector.traced();
    if (run !== shown || !trace) return;
    const outcome = say(trace.solved ? "cards.inspector.solved" : "cards.inspector.unsolved");
    announce(`${formatList(run.map(deck.name))}: ${outcome}`);
    draw(trace.solved);
  }

  /** @param {string[]} run */
  function setOwnRun(run) {
    own = run;
    showRun(own);
  }

  /** @param {string[]} run */
  function example(run) {
    const aria = { "aria-pressed": run === shown, "aria-label": formatList(run.map(deck.name)) };
    function onclick() {
      showRun(run).then(revealCode);
    }
    const faces = run.map((card) => deck.face(card));
    return h("button", { type: "button", class: "pick", ...aria, onclick }, faces);
  }

  /** @type {(name: string, iconName: string, ...content: Child[]) => HTMLElement} */
  const part = (name, iconName, ...content) =>
    h(
      "section",
      { class: `tray tray--${name} panel`, "aria-labelledby": name },
      h("h2", { id: name }, icon(iconName), say(`learn.playground.${name}`)),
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
      own.length > 0 ? example(own) : h("p", { class: "muted" }, say("learn.playground.empty"));
    patch(exampleTrays, part("solving", "check", runs(0)), part("misses", "cross", runs(1)));
    patch(
      ownTray,
      part(
        "own",
        "cards",
        h("div", { class: "row tray__run" }, laid, verdict),
        runKeys(deck, action, own),
      ),
    );
  }

  draw();
}

const workspace = find("[data-playground]");
openPlayground(workspace).catch((error) => workspace.append(errorMessage(error)));
