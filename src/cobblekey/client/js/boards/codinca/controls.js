/** What taps, drags and keys do. A tile or a Spirit Card is picked, and put on a lit place. */

import { say } from "../../lib/i18n.js";
import { createPicker } from "../../lib/picker.js";
import { showAction, showFlips, tileAt } from "./animations.js";
import { whyInactive } from "./bar.js";
import { actionText, describe, turnedOver } from "./descriptions.js";
import { handlesFor, USES } from "./spirits.js";
import { CELLS, cellsOf, reversed, touching } from "./tiles.js";

/** @import { CodincaStep } from "../../lib/schema.js" */
/** @import { SpiritAction } from "./spirits.js" */
/** @import { Turn } from "./turn.js" */
/** @import { CodincaContext, Step } from "./types.js" */

/** @typedef {ReturnType<typeof createControls>} Controls */

/** @param {string} piece */
const isTile = (piece) => CELLS.includes(piece);

/** @param {Step | null} aim */
const turnedByTrap = (aim) => (aim?.verb === "trap" ? cellsOf(aim) : []);

/**
 * @param {CodincaContext} context
 * @param {Turn} turn
 * @param {() => void} draw
 */
export function createControls(context, turn, draw) {
  const { root } = context;
  /** @type {string | null} */
  let picked = null;
  /** @type {SpiritAction | null} */
  let spending = null;
  let lastUse = USES[0];
  let lastCell = CELLS[0];

  const picker = createPicker(root, {
    canPick: (piece) => turn.open && (!isTile(piece) || (!spending && turn.actionsLeft > 0)),
    targets(piece) {
      if (!isTile(piece))
        return handles()
          .filter(({ barred }) => !barred)
          .map(({ id }) => id);
      return switchesOf(piece)
        .filter(({ barred }) => !barred)
        .map(({ cell }) => cell);
    },
    onPick,
    onPlace(piece, place, how) {
      if (!isTile(piece)) return spend(piece, place);
      const step = switchesOf(piece).find(({ cell }) => cell === place)?.step;
      if (step) take(step, place, how === "drag");
    },
    onMiss(piece, place) {
      const handle = handles().find(({ id }) => id === place);
      if (isTile(piece)) turn.explain(`switch ${piece} ${place}`);
      else if (handle) turn.explain(handle.step.move);
      else context.showRefusal(say("codinca.spirit.off_target"));
    },
    onPress() {
      if (!spending) explainInactive();
    },
  });

  const handles = () => (spending ? handlesFor(turn, spending) : []);

  /** @param {string} from */
  function switchesOf(from) {
    return [...turn.next, ...turn.barred]
      .filter((step) => step.verb === "switch")
      .filter(({ cells }) => cells.includes(from))
      .map((step) => {
        const cell = step.cells[0] === from ? step.cells[1] : step.cells[0];
        return { cell, step, barred: turn.barred.includes(step) };
      });
  }

  /** @param {string | null} piece */
  function onPick(piece) {
    const before = picked;
    picked = piece !== null && isTile(piece) ? piece : null;
    const card = piece !== null && !picked ? piece.replace("card ", "") : null;
    if (card !== spending?.card) spending = card ? { card, use: lastUse, aim: null } : null;
    if (piece !== null) {
      context.showRefusal(null);
      context.sound("pick");
    }
    if (before && picked && meantAsSwitch(before, picked)) {
      turn.explain(`switch ${before} ${picked}`);
    }
    draw();
    return turn.guide ? undefined : turn.ready();
  }

  /**
   * A tap on an unlit tile picks it instead, which needs a reason if a switch looked possible.
   * @param {string} one
   * @param {string} other
   */
  function meantAsSwitch(one, other) {
    const own = [one, other].some((cell) => tileAt(root, cell).matches(".tile--mine"));
    const lit = switchesOf(one).some(({ cell, barred }) => cell === other && !barred);
    return own && !lit && touching(one, other) && turn.next.some(({ verb }) => verb === "switch");
  }

  function explainInactive() {
    const { seat, is_over: over, myTurn } = context.table;
    if (seat === null || over || turn.sending) return;
    if (!myTurn) context.showRefusal(whyInactive(context.table));
    else if (turn.guide?.matched) context.showRefusal(say("codinca.bar.claim"));
    else if (turn.spirits.length > 0) context.showRefusal(say("error.codinca_both_taken"));
    else context.showRefusal(say("codinca.bar.only_end"));
  }

  /**
   * @param {CodincaStep} step
   * @param {string} cell Where the keyboard carries on from.
   */
  function take(step, cell, dragged = false) {
    const previewed = step.verb === "trap";
    turn.add(step);
    picker.putBack();
    picked = null;
    spending = null;
    context.showRefusal(null);
    draw();
    focusTile(cell);
    if (!previewed) showAction(root, step, { dropped: dragged ? cell : undefined });
    context.sound("place");
    const count = turn.actionsLeft;
    const left = say(count > 0 ? "codinca.bar.left" : "codinca.bar.both_taken", { count });
    context.announce(`${describe(step, context).text} ${left}`);
  }

  /** @param {string} cell */
  function focusTile(cell) {
    lastCell = cell;
    tileAt(root, cell).focus({ preventScroll: true });
  }

  /**
   * @param {string} piece
   * @param {string} place
   */
  function spend(piece, place) {
    const handle = handles().find(({ id }) => id === place);
    if (!handle) return;
    const { kind, step } = handle;
    if (kind !== "block" && (step.verb === "push" || step.verb === "rotate"))
      return take(step, step.cells[0]);
    // The card stays picked: a block still needs a direction, and a Trap is only previewed.
    picker.pick(piece);
    aimAt(step);
    focusHandle(kind === "trap" ? place : undefined);
    if (kind === "trap") context.announce(preview(step));
  }

  /** @param {Step} trap */
  function preview(trap) {
    if ("blind" in trap) return say("codinca.spirit.ask.for_real");
    return say("codinca.told.preview", { turned: turnedOver(cellsOf(trap)) });
  }

  /**
   * @param {Step | null} aim
   * @param {string} [use]
   */
  function aimAt(aim, use = spending?.use) {
    if (!spending || !use) return;
    const turnedBefore = turnedByTrap(spending.aim);
    const turnedNow = turnedByTrap(aim);
    spending = { card: spending.card, use, aim };
    lastUse = use;
    draw();
    const cells = CELLS.filter((cell) => turnedBefore.includes(cell) !== turnedNow.includes(cell));
    showFlips(root, cells);
  }

  /** @param {string} [id] By default, the first that is lit. */
  function focusHandle(id = handles().find(({ barred }) => !barred)?.id) {
    const handle = root.querySelector(`.handle[data-place="${id}"]`);
    if (handle instanceof HTMLElement) handle.focus({ preventScroll: true });
  }

  /**
   * @param {string} use
   * @param {boolean} byKey
   */
  async function chooseUse(use, byKey) {
    if (!turn.open) return explainInactive();
    if (turn.spirits.length === 0) return context.showRefusal(say("codinca.spirit.none"));
    if (spending?.use === use) return picker.putBack();
    if (!spending) picker.pick(`card ${turn.spirits[0]}`);
    aimAt(null, use);
    await turn.ready();
    if (byKey) focusHandle();
  }

  /** @param {string} cell */
  async function flip(cell) {
    await turn.ready();
    if (!turn.open || turn.actionsLeft === 0) return explainInactive();
    const step = turn.next.find(({ move }) => move === `flip ${cell}`);
    if (step?.verb === "flip") take(step, cell);
    else turn.explain(`flip ${cell}`);
  }

  /** Spring the Trap that is being tried, or else end the turn. */
  async function play() {
    const trap = spending?.use === "trap" ? spending.aim : null;
    if (trap && !("blind" in trap)) return take(trap, lastCell);
    await turn.ready();
    if (!turn.open) return explainInactive();
    const ends = turn.next.some(({ verb }) => verb === "end");
    if (!trap && !ends && !turn.guide?.done) return turn.explain("end");
    focusTile(lastCell);
    if (trap) turn.send(trap.move);
    else turn.send(ends ? "end" : undefined);
  }

  /** @param {string[]} moves They follow the steps that are built already. */
  function propose(moves) {
    picker.putBack();
    turn.propose(moves);
  }

  function cancel() {
    const cell = picked ?? lastCell;
    picker.putBack();
    focusTile(cell);
  }

  /** Go back one choice: within a half-built action if there is one, or else a whole step. */
  function undo() {
    if (!turn.open) return;
    if (spending?.aim) {
      aimAt(null);
      return focusHandle();
    }
    if (picked || spending) return cancel();
    const step = turn.undo();
    if (!step) return;
    context.showRefusal(null);
    draw();
    showAction(root, reversed(step));
    context.announce(say("codinca.told.undone", { deed: actionText(step, context.table) }));
  }

  return {
    get picked() {
      return picked;
    },
    get spending() {
      return spending;
    },
    handles,
    switches: () => (picked ? switchesOf(picked) : []),
    refresh: picker.refresh,
    /** @param {number} index */
    toggleCard: (index) => picker.toggle(`card ${turn.spirits[index]}`),
    nextUse: () => chooseUse(USES[(USES.indexOf(spending?.use ?? "") + 1) % USES.length], true),
    chooseUse,
    flip,
    play,
    propose,
    cancel,
    undo,
  };
}
