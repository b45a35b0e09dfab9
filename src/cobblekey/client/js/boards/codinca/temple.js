/** The board itself: its stone frame, its tiles, and the marks that lie over them. */

import { h, icon, svg, symbol } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { tags } from "./recap.js";
import { handleButton } from "./spirits.js";
import { CELLS, COLUMNS, cellsOf, middleOf, otherFace, ROWS } from "./tiles.js";

/** @import { Scene } from "../codinca.js" */
/** @import { CodincaContext } from "./types.js" */

const FRET = "M-5.6 1.4h2.2v-2.8h2.6v1.6h-1.2M5.6 1.4h-2.2v-2.8h-2.6v1.6h1.2";
const LEAF = "M0 0C-34-30-32-96 0-150C32-96 34-30 0 0Z";
const VEINS = `M0 0V-128${[22, 46, 70, 92].map((y) => `M-15 ${-y - 17}L0 ${-y}l15-17`).join("")}`;

/**
 * @param {Scene} scene
 * @param {CodincaContext} context
 */
export function temple(scene, context) {
  const { spending, handles, switches, recap, picked } = scene;
  const group = { role: "group", "data-group": true };
  const tiles = CELLS.map((cell) => tile(cell, scene, context));
  const badged = picked ? switches.map(({ cell }) => middleOf([picked, cell])) : [];
  const places = {
    ...group,
    class: "temple__layer",
    "data-key": "handles",
    "aria-label": say("codinca.spirit.places"),
  };
  return h(
    "div",
    { class: "temple", "data-use": spending?.use },
    carving(),
    h(
      "div",
      { class: "temple__floor" },
      h("div", { ...group, class: "tiles", "aria-label": say("codinca.tiles") }, tiles),
      h(
        "div",
        { class: "temple__layer", "data-key": "marks", "aria-hidden": true },
        labels(),
        !spending && tags(recap, badged),
        picked && switches.map(({ cell, barred }) => switchBadge(picked, cell, barred)),
      ),
      spending &&
        h(
          "div",
          places,
          handles.map((handle) => handleButton(handle, spending)),
        ),
    ),
  );
}

/** Leaves for the four corners of the cloth. */
export function jungle() {
  /** @type {(angle: number, size: number) => SVGElement} */
  const leaf = (angle, size) =>
    svg(
      "g",
      { transform: `translate(0 190) rotate(${angle}) scale(${size})` },
      svg("path", { d: LEAF }),
      svg("path", { d: VEINS, class: "vein" }),
    );
  const picture = { class: "leaves", viewBox: "0 0 180 180", "aria-hidden": true };
  return [0, 1, 2, 3].map(() => svg("svg", picture, leaf(14, 1.2), leaf(72, 0.95), leaf(42, 1.1)));
}

/**
 * @param {string} cell
 * @param {Scene} scene
 * @param {CodincaContext} context
 */
function tile(cell, { tiles, picked, switches, spending, claimed }, { table, players }) {
  const { element, face } = tiles[cell];
  const owner = table.view.elements.indexOf(element);
  const mine = owner === table.seat;
  const facts = { cell, element, face };
  const name =
    owner < 0 ? say("codinca.tile", facts) : players.say(owner, "codinca.tile_owned", facts);
  const lit = switches.some((one) => one.cell === cell && !one.barred);
  const button = {
    type: "button",
    class: [
      "tile",
      mine && "tile--mine",
      spending?.aim && cellsOf(spending.aim).includes(cell) && "tile--aimed",
      !spending && claimed.includes(cell) && "tile--claimed",
    ],
    "data-piece": cell,
    "data-place": cell,
    "aria-label": lit ? say("codinca.tile_lit", { tile: name, cell: picked }) : name,
  };
  return h(
    "button",
    button,
    h(
      "span",
      { class: "tile__body" },
      symbol(`tile-${element}-${otherFace(face)}`, { class: "tile__back" }),
      symbol(`tile-${element}-${face}`, { class: "tile__face" }),
      mine && players.avatar(owner),
    ),
  );
}

/**
 * @param {string} from
 * @param {string} to
 * @param {boolean} barred
 */
function switchBadge(from, to, barred) {
  const start = middleOf([from]);
  const { x, y } = middleOf([from, to]);
  const angle = barred ? 0 : Math.atan2(y - start.y, x - start.x);
  const style = { "--x": x, "--y": y, "--angle": `${angle}rad` };
  const badge = { class: ["spot switch-badge", barred && "switch-badge--barred"], style };
  return h("span", { ...badge, "data-key": to }, icon(barred ? "lock" : "swap"));
}

function labels() {
  /** @type {(name: string, side: string, x: number, y: number) => HTMLElement} */
  const label = (name, side, x, y) => {
    const style = { "--x": x, "--y": y };
    return h("b", { class: "spot line-name", "data-side": side, style }, name.toUpperCase());
  };
  return [
    COLUMNS.map((name, index) => label(name, "north", index + 0.5, 0)),
    ROWS.map((name, index) => label(name, "west", 0, index + 0.5)),
  ];
}

function carving() {
  const sides = [0, 90, 180, 270].map((angle) =>
    svg(
      "g",
      { transform: `rotate(${angle} 50 50)` },
      svg("rect", { x: 2.4, y: 2.4, width: 2.8, height: 2.8, rx: 0.7 }),
      [29.5, 50, 70.5].map((x) => svg("path", { d: FRET, transform: `translate(${x} 3.8)` })),
    ),
  );
  return svg("svg", { class: "carving", viewBox: "0 0 100 100", "aria-hidden": true }, sides);
}
