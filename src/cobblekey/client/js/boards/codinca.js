/** The Codinca board. */

import { h, icon } from "../lib/dom.js";
import { say } from "../lib/i18n.js";
import { keep, patch } from "../lib/patch.js";
import { showAction } from "./codinca/animations.js";
import { bar, hintFor, stalemateWarning } from "./codinca/bar.js";
import { createControls } from "./codinca/controls.js";
import { describe } from "./codinca/descriptions.js";
import { keysPanel, openHand, openKeys, seatExtras } from "./codinca/keys.js";
import { recapLine, recapOf, recapPanel } from "./codinca/recap.js";
import { createShowing, keysLieFaceDown } from "./codinca/showing.js";
import { spiritsPanel } from "./codinca/spirits.js";
import { jungle, temple } from "./codinca/temple.js";
import { applyAction, CELLS, readTiles, undoActions } from "./codinca/tiles.js";
import { Turn } from "./codinca/turn.js";

/** @import { CodincaGuide } from "../lib/schema.js" */
/** @import { Shortcut } from "../lib/shortcuts.js" */
/** @import { GameTraits } from "../table/board.js" */
/** @import { Recap } from "./codinca/recap.js" */
/** @import { Handle, SpiritAction } from "./codinca/spirits.js" */
/** @import { Tiles } from "./codinca/tiles.js" */
/** @import { CodincaBoard, CodincaContext, CodincaEvent } from "./codinca/types.js" */

/**
 * All that the board shows at one moment.
 * @typedef {object} Scene
 * @property {Tiles} tiles
 * @property {string | null} picked A cell.
 * @property {{cell: string, barred: boolean}[]} switches The picked tile's partners.
 * @property {SpiritAction | null} spending
 * @property {Handle[]} handles
 * @property {Recap | null} recap
 * @property {string[]} claimed The cells of a key that has just been claimed.
 */

const BETWEEN_ACTIONS_MS = 450;

/** @type {GameTraits<CodincaGuide>} */
export const traits = {
  reviewUnit: "actions",
  judgesWholeTurn: true,
  draftMisses: (goal, guide) => goal.verb === "claim" && !guide.matched,
};

/**
 * @param {CodincaContext} context
 * @returns {CodincaBoard}
 */
export function createBoard(context) {
  const { root, parts } = context;
  const turn = new Turn(context, draw);
  const controls = createControls(context, turn, draw);
  const showing = createShowing(context, draw);
  /**
   * The latest events that are still to be animated. The tiles are drawn as they were before them.
   * @type {CodincaEvent[]}
   */
  let unanimated = [];
  let rewatch = new AbortController();
  /** @type {string | null} */
  let warning = null;

  /** @returns {Scene} */
  function scene() {
    const { picked, spending } = controls;
    const trial = spending?.aim?.verb === "trap" ? [spending.aim] : [];
    const settled = undoActions(readTiles(context.table.view.board), unanimated);
    const recap = recapOf(context.table, turn.steps);
    const claim = recap?.actions.find((action) => action.verb === "claim");
    const faceUp = !keysLieFaceDown(context.table) || claim?.key === showing.claim?.key;
    return {
      tiles: [...turn.steps, ...trial].reduce(applyAction, settled),
      picked,
      switches: controls.switches(),
      spending,
      handles: controls.handles(),
      recap,
      claimed: claim && faceUp ? claim.cells : [],
    };
  }

  function draw() {
    const { table } = context;
    const now = scene();
    const moved = now.recap?.finished && now.recap.actions[0]?.verb !== "claim";
    const again = moved && !now.spending ? watchAgain : null;
    /** @type {(use: string, event: MouseEvent) => unknown} */
    const chooseUse = (use, event) => controls.chooseUse(use, event.detail === 0);
    patch(
      root,
      h(
        "div",
        { class: "board__side board__side--left" },
        keep(parts.seats),
        recapPanel(now.recap, context, turn, again),
        keep(parts.log),
      ),
      h(
        "div",
        { class: "cloth" },
        jungle(),
        warning && h("p", { class: "countdown" }, icon("clock"), warning),
        h("div", { class: "temple-room" }, temple(now, context)),
        recapLine(now.recap, context, again),
      ),
      bar(now, turn, context, controls),
      h(
        "div",
        { class: "board__side board__side--right" },
        keysPanel(context, showing.panel()),
        table.seat !== null && spiritsPanel(table.view, turn, controls.spending, chooseUse),
      ),
    );
    if (table.myTurn) context.setHint(turn.open ? hintFor(now, turn, table) : "");
    controls.refresh();
  }

  /** @param {CodincaEvent[]} events */
  function setUnanimated(events) {
    if (events.length === 0 && unanimated.length === 0) return;
    unanimated = events;
    draw();
  }

  /**
   * @param {CodincaEvent} event
   * @param {AbortSignal} signal
   */
  async function animate(event, signal) {
    if (turn.wasShown(event)) return;
    const { log } = context.table.view;
    setUnanimated(log.slice(log.indexOf(event) + 1));
    signal.addEventListener("abort", () => setUnanimated([]), { once: true });
    await showAction(root, event, { signal });
  }

  async function watchAgain() {
    rewatch.abort();
    rewatch = new AbortController();
    const { signal } = rewatch;
    const { log } = context.table.view;
    const actions = recapOf(context.table, [])?.actions ?? [];
    setUnanimated(log.slice(log.indexOf(actions[0])));
    signal.addEventListener("abort", () => setUnanimated([]), { once: true });
    for (const action of actions) {
      // Without motion the tiles jump, but each position is still held long enough to be seen.
      await new Promise((resolve) => setTimeout(resolve, BETWEEN_ACTIONS_MS));
      if (signal.aborted) return;
      context.announce(describe(action, context).text);
      await animate(action, signal);
    }
    if (!signal.aborted) setUnanimated([]);
  }

  function flipFocused() {
    const focused = document.activeElement?.getAttribute("data-piece") ?? "";
    const cell = controls.picked ?? focused;
    if (CELLS.includes(cell) && !controls.spending) controls.flip(cell);
  }

  root.classList.add("board--columns");
  for (const type of ["pointerdown", "keydown", "click"]) {
    root.addEventListener(type, () => rewatch.abort(), true);
  }

  /** @type {(keys: string[], name: string, run: (key: string) => void) => Shortcut} */
  const shortcut = (keys, name, run) => ({ keys, help: say(`codinca.shortcut.${name}`), run });
  return {
    render(table, newEvents) {
      unanimated = [];
      rewatch.abort();
      turn.sync(newEvents);
      showing.sync(newEvents);
      const earlier = warning;
      warning = stalemateWarning(table);
      if (warning && warning !== earlier && table.myTurn) context.announce(warning);
      draw();
    },
    animate,
    describe: (event) => ({ ...describe(event, context), announced: turn.wasShown(event) }),
    draft: () => turn.draft,
    propose: controls.propose,
    hand: openHand,
    seat: (seat, table) => seatExtras(table.view, seat),
    shortcuts: [
      shortcut(["f"], "flip", flipFocused),
      shortcut(["1", "2", "3"], "card", (key) => controls.toggleCard(Number(key) - 1)),
      shortcut(["s"], "use", controls.nextUse),
      shortcut(["p"], "play", controls.play),
      shortcut(["Backspace"], "undo", controls.undo),
      shortcut(["i"], "inspect", () => openKeys(context)),
    ],
    close() {
      rewatch.abort();
      showing.close();
    },
  };
}
