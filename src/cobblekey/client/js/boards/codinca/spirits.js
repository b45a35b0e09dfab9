/** Spirit Cards: the hand, and the handles round the board by which one is spent. */

import { h, icon, svg } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { factsOf } from "./descriptions.js";
import { inWords, pattern } from "./patterns.js";
import { markerPosition, sideOf } from "./tiles.js";

/** @import { CodincaView } from "../../lib/schema.js" */
/** @import { Turn } from "./turn.js" */
/** @import { Step } from "./types.js" */

/**
 * A Spirit action that is half built.
 * @typedef {object} SpiritAction
 * @property {string} card
 * @property {string} use One of `USES`.
 * @property {Step | null} aim The Trap being tried out, or any rotation of the chosen block.
 */

/**
 * A place to put a Spirit Card.
 * @typedef {object} Handle
 * @property {string} id
 * @property {"push" | "block" | "rotate" | "trap"} kind
 * @property {Step} step
 * @property {boolean} barred
 */

export const USES = ["push", "rotate", "trap"];

/** @type {Record<string, string>} */
export const ICONS = { switch: "swap", flip: "flip", push: "push", rotate: "rot", trap: "trap" };

const TEMPLE = "M0 15v-5h5v-5h5v-5h8v5h5v5h5v5Z";
const CLOCKWISE = "M19.5 13.5A7.7 7.7 0 1 1 17.7 6.8L20 9M20 3.5V9h-5.5";

/** @param {Step} step */
export const cardOf = (step) => ("card" in step ? step.card : undefined);

/** @param {Step | null} step */
const placeOf = (step) => (step && "place" in step ? step.place : undefined);

/** @param {Step} step */
const wayOf = (step) => ("way" in step ? step.way : undefined);

/**
 * The pattern of a Spirit Card's Trap, or undefined where Traps stay hidden until played.
 * @param {CodincaView} view
 * @param {string} card
 */
export function trapRows(view, card) {
  return view.options.blind_traps ? undefined : view.material?.traps[card];
}

/**
 * @param {Turn} turn
 * @param {SpiritAction} spending
 * @returns {Handle[]}
 */
export function handlesFor(turn, { card, use, aim }) {
  const steps = [...turn.next, ...turn.barred].filter(
    (step) => step.verb === use && cardOf(step) === card,
  );
  if (use === "rotate" && !aim) {
    const blocks = new Map(steps.map((step) => [`block ${placeOf(step)}`, step]));
    return [...blocks].map(([id, step]) => ({ id, kind: "block", step, barred: false }));
  }
  return steps
    .filter((step) => use !== "rotate" || placeOf(step) === placeOf(aim))
    .map((step) => ({
      id: step.move.replace(` ${card} `, " "),
      kind: /** @type {Handle["kind"]} */ (use),
      step,
      barred: turn.barred.includes(step),
    }));
}

/**
 * @param {Handle} handle
 * @param {SpiritAction} spending
 */
export function handleButton({ id, kind, step, barred }, { aim }) {
  const name = say(`codinca.spirit.place.${kind}`, factsOf(step));
  const { x, y } = markerPosition(step);
  const button = {
    type: "button",
    class: `handle handle--${kind} spot`,
    style: { "--x": x, "--y": y },
    "data-place": id,
    "data-side": sideOf(step),
    "data-way": wayOf(step),
    "aria-label": barred ? say("codinca.spirit.place.barred", { place: name }) : name,
    "aria-current": kind === "trap" && step.move === aim?.move ? "true" : null,
  };
  // The handles of a push lie where the lines' names were, so each carries its line's.
  const line = kind === "push" && h("b", { class: "handle__line" }, placeOf(step)?.toUpperCase());
  return h("button", button, line, barred ? icon("lock") : handleFace(kind, step));
}

/**
 * @param {Handle["kind"]} kind
 * @param {Step} step
 */
function handleFace(kind, step) {
  if (kind === "push") return icon("arrow");
  if (kind === "trap") return templeMark();
  if (kind === "block") return icon("rot");
  if (wayOf(step) === "180") return say("codinca.spirit.place.half");
  const picture = { class: "icon turning", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", picture, svg("path", { d: CLOCKWISE }));
}

function templeMark() {
  const picture = { class: "temple-mark", viewBox: "0 0 28 15", "aria-hidden": true };
  return svg("svg", picture, svg("path", { d: TEMPLE }));
}

/**
 * @param {CodincaView} view
 * @param {Turn} turn
 * @param {SpiritAction | null} spending
 * @param {(use: string, event: MouseEvent) => void} choose
 */
export function spiritsPanel(view, turn, spending, choose) {
  const title = say("codinca.spirit.yours", { count: turn.spirits.length });
  const cards = turn.spirits.map((card, index) => {
    const trap = trapRows(view, card);
    const facts = { number: index + 1, rows: trap?.map(inWords).join("; ") };
    const button = {
      type: "button",
      class: "spirit-card",
      "data-piece": `card ${card}`,
      "aria-label": say(trap ? "codinca.spirit.card" : "codinca.spirit.card_blind", facts),
    };
    const face = trap ? pattern([...trap.join("")]) : icon("lock");
    return h("button", button, templeMark(), h("span", { class: "spirit-card__trap" }, face));
  });
  const uses = USES.map((use) => {
    const button = {
      type: "button",
      class: "button",
      "aria-pressed": spending?.use === use,
      "aria-disabled": !turn.open,
      onclick: (/** @type {MouseEvent} */ event) => choose(use, event),
    };
    return h("button", button, icon(ICONS[use]), say(`codinca.spirit.${use}`));
  });
  const hand = { class: "spirit-cards", role: "group", "aria-label": title, "data-group": true };
  return h(
    "section",
    { class: "panel spirits" },
    h("div", { class: "panel-head" }, h("h2", { class: "eyebrow" }, title)),
    cards.length === 0
      ? h("p", { class: "spirits__none muted" }, say("codinca.spirit.none"))
      : [
          h("div", hand, cards),
          h("p", { class: "panel-foot" }, say("codinca.spirit.help")),
          h("div", { class: "spirit-uses" }, uses),
        ],
  );
}
