/** The bar under the board: how the turn stands, what to do next, and the buttons for it. */

import { h, icon } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { keep } from "../../lib/patch.js";
import { cellsOf, otherFace } from "./tiles.js";

/** @import { Scene } from "../codinca.js" */
/** @import { Controls } from "./controls.js" */
/** @import { SpiritAction } from "./spirits.js" */
/** @import { Turn } from "./turn.js" */
/** @import { CodincaContext, CodincaTable } from "./types.js" */

const WARNING_ROUNDS = 3;

/**
 * What to do next, in a few words.
 * @param {Scene} scene
 * @param {Turn} turn
 * @param {CodincaTable} table
 */
export function hintFor({ spending, picked, switches }, turn, table) {
  if (spending) return spiritHint(spending, table.view.options.blind_traps);
  if (turn.guide?.matched) return say("codinca.bar.claim");
  if (turn.actionsLeft === 0) {
    return say(`codinca.bar.${turn.spirits.length > 0 ? "finish_or_spend" : "finish"}`);
  }
  if (!turn.guide) return "";
  if (!picked) return say(`codinca.bar.${turn.guide.stage === "flipped" ? "flipped" : "start"}`);
  const flips = turn.next.some(({ move }) => move === `flip ${picked}`);
  if (switches.every(({ barred }) => barred)) {
    return say(`codinca.bar.${flips ? "flip_only" : "stuck"}`);
  }
  return say(`codinca.bar.${flips ? "switch_or_flip" : "switch_only"}`);
}

/**
 * @param {Scene} scene
 * @param {Turn} turn
 * @param {CodincaContext} context
 * @param {Controls} controls
 */
export function bar(scene, turn, context, controls) {
  const { table, parts } = context;
  const { spending, picked } = scene;
  const [lead, instruction] = statusLines(scene, turn, context);
  const words = [h("b", null, lead), h("span", { class: "turn-bar__instruction" }, instruction)];
  const pips = [0, 1].map((index) => h("i", { "data-spent": index >= turn.actionsLeft }));
  const holding = Boolean(spending || picked);
  const back = turn.open && (holding || turn.steps.length > 0);
  const backName = say(`codinca.bar.${holding ? "cancel" : "undo"}`);
  const backButton = {
    type: "button",
    class: "button button--cloth turn-bar__back",
    "data-key": "back",
    "aria-label": backName,
    onclick: holding ? controls.cancel : controls.undo,
  };
  return h(
    "section",
    { class: "cloth__bar turn-bar", "aria-label": say("codinca.bar.label") },
    table.myTurn && !spending && h("span", { class: "pips" }, pips),
    h("p", { class: "turn-bar__words" }, words),
    keep(parts.notice),
    back && h("button", backButton, icon(holding ? "cross" : "undo"), h("span", null, backName)),
    turn.open && mainButton(scene, turn, controls),
  );
}

/**
 * Why a seated player cannot move now.
 * @param {CodincaTable} table
 */
export function whyInactive(table) {
  if (table.paused) return say("codinca.bar.paused");
  return say(isLent(table) ? "codinca.bar.lent" : "error.codinca_not_your_turn");
}

/** @param {CodincaTable} table */
function isLent({ seat, seats }) {
  return seat !== null && seats[seat].away;
}

/**
 * The warning that a stalemate is near, or null while it is not.
 * @param {CodincaTable} table
 */
export function stalemateWarning({ view }) {
  const limit = view.options.stall_rounds * view.players;
  const count = limit - view.idle;
  const near = limit > 0 && count <= WARNING_ROUNDS * view.players && !view.is_over;
  return near ? say("codinca.stalemate", { count }) : null;
}

/**
 * @param {SpiritAction} spending
 * @param {boolean} blind
 */
function spiritHint({ use, aim }, blind) {
  if (!aim) return say(`codinca.spirit.ask.${use === "trap" && blind ? "blind" : use}`);
  if (use === "rotate") return say("codinca.spirit.ask.way");
  if (blind) return say("codinca.spirit.ask.for_real");
  return say("codinca.spirit.ask.preview", { count: cellsOf(aim).length });
}

/**
 * @param {Scene} scene
 * @param {Turn} turn
 * @param {CodincaContext} context
 * @returns {string[]} A heading, and perhaps a line to go under it.
 */
function statusLines(scene, turn, { table, players }) {
  const mover = table.view.to_move;
  if (table.view.is_over) return [say("codinca.bar.over")];
  // A replay shows an earlier view of a table that is over.
  if (table.is_over) return [players.say(mover, "codinca.bar.next")];
  if (table.paused) return [say("codinca.bar.paused")];
  if (!table.myTurn) {
    if (mover === table.seat && isLent(table)) return [say("codinca.bar.lent")];
    if (mover === table.seat || table.inReview) return [players.say(mover, "codinca.bar.next")];
    const aside = say(table.seat === null ? "table.watching" : "codinca.bar.plan");
    return [players.say(mover, "codinca.bar.waiting"), aside];
  }
  if (turn.sending) return [say("codinca.bar.sending")];
  const hint = hintFor(scene, turn, table);
  if (scene.spending || turn.guide?.matched) return [hint];
  const count = turn.actionsLeft;
  return [say(count > 0 ? "codinca.bar.left" : "codinca.bar.both_taken", { count }), hint];
}

/**
 * @param {Scene} scene
 * @param {Turn} turn
 * @param {Controls} controls
 */
function mainButton({ spending, picked, tiles }, turn, controls) {
  /** @type {(key: string, picture: string, label: string, onclick: () => void) => HTMLElement} */
  const button = (key, picture, label, onclick) => {
    const look = { type: "button", class: "button button--lamp", "data-key": key };
    return h("button", { ...look, onclick }, icon(picture), label);
  };
  if (spending) {
    if (spending.use !== "trap" || !spending.aim) return null;
    return button("spring", "trap", say("codinca.spirit.spring"), controls.play);
  }
  if (picked) {
    const refused = turn.guide && !turn.next.some(({ move }) => move === `flip ${picked}`);
    const label = say("codinca.bar.flip", { cell: picked, face: otherFace(tiles[picked].face) });
    const flip = button("flip", refused ? "lock" : "flip", label, () => controls.flip(picked));
    // It can still be pressed, to hear why not.
    flip.classList.toggle("button--barred", Boolean(refused));
    return flip;
  }
  if (turn.actionsLeft > 0) return null;
  return button("end", "check", say("codinca.bar.end"), controls.play);
}
