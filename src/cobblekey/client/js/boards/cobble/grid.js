/** Drawing the table: its cards, the cells round them, and the marks on runs. */

import { h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { memo } from "../../lib/patch.js";
import { wayIcon } from "../cards/trace.js";
import { boundsOf, cellName, neighbours, ORIGIN, pointOf, wayOf } from "./cells.js";

/** @import { CobbleRun } from "../../lib/schema.js" */
/** @import { Deck } from "../cards/deck.js" */
/** @import { Subject } from "../cards/inspector.js" */

/**
 * @typedef {object} Scene
 * @property {Record<string, string>} table
 * @property {Record<string, {card: string, id?: string}>} unscored Cards that are not played yet.
 * @property {Record<string, number | null>} lit With the play's points, where it is complete.
 * @property {CobbleRun[]} runs
 * @property {Subject | undefined} inspected
 * @property {string[]} latest The cells of the last play.
 * @property {string[]} blamed The cells that a refusal points at.
 * @property {boolean} sending
 */

/**
 * @param {Deck} deck
 * @param {Scene} scene
 */
export function drawGrid(deck, scene) {
  const taken = Object.keys({ ...scene.table, ...scene.unscored });
  const cells = new Set([ORIGIN, ...taken, ...taken.flatMap(neighbours)]);
  // Reading order, for a screen reader that walks through the table.
  const sorted = [...cells]
    .map((cell) => ({ cell, ...pointOf(cell) }))
    .sort((a, b) => a.y - b.y || a.x - b.x);
  return [
    h("div", { class: "plane__ground" }),
    outline(scene.inspected),
    h(
      "div",
      { "data-key": "cells", role: "group", "data-group": true, "aria-label": say("cobble.table") },
      sorted.map(({ cell }) => {
        const look = lookOf(scene, cell);
        // A card's name and face change with the help level.
        const inputs = [look, look.card && deck.name(look.card)];
        return memo("button", cell, inputs, () => cellButton(deck, cell, look));
      }),
    ),
    h("div", { "data-key": "marks", "aria-hidden": true }, marks(deck, scene)),
  ];
}

/** @param {string} cell */
function placed(cell) {
  const { x, y } = pointOf(cell);
  return { "--x": x, "--y": y };
}

/**
 * All that a cell's button shows.
 * @param {Scene} scene
 * @param {string} cell
 */
function lookOf({ table, unscored, lit, latest, blamed, sending }, cell) {
  const card = unscored[cell]?.card ?? table[cell];
  let kind = card ? "taken" : "empty";
  if (unscored[cell]) kind = "drafted";
  const classes = [
    "cell",
    `cell--${kind === "drafted" && sending ? "taken" : kind}`,
    latest.includes(cell) && "cell--latest",
    blamed.includes(cell) && "cell--blamed",
  ];
  return { card, kind, classes, points: lit[cell], slide: unscored[cell]?.id };
}

/**
 * @param {Deck} deck
 * @param {string} cell
 * @param {ReturnType<typeof lookOf>} look
 */
function cellButton(deck, cell, { card, kind, classes, points, slide }) {
  const place = say(`cobble.${kind}`, {
    card: card ? deck.label(card) : undefined,
    cell: cellName(cell),
  });
  const isLit = points !== undefined;
  const label = isLit
    ? say(points === null ? "cobble.lit" : "cobble.lit_for", { place, points })
    : place;
  return h(
    "button",
    {
      type: "button",
      class: classes,
      style: placed(cell),
      "data-place": cell,
      "data-card": card,
      "data-slide": slide,
      "aria-label": label,
    },
    card && deck.face(card),
    isLit && h("b", { class: "cell__points" }, points === null ? "+" : `+${points}`),
  );
}

/** @param {Subject | undefined} subject */
function outline(subject) {
  if (!subject?.at) return null;
  const { left, top, across, down } = boundsOf([subject.at, ...(subject.cells ?? [])]);
  const style = { "--x": left, "--y": top, "--across": across, "--down": down };
  return h("div", { class: "outline", "data-key": "outline", style });
}

/**
 * @param {Deck} deck
 * @param {Scene} scene
 */
function marks(deck, { runs, inspected }) {
  const arrows = runs.map((run) => {
    const way = wayOf(run);
    const chosen = inspected?.at === run.at && inspected?.way === way;
    const classes = ["arrow", `arrow--${way}`, chosen && "arrow--chosen"];
    const key = `${run.at} ${way}`;
    return memo("span", key, classes, () =>
      h("span", { class: classes, "data-key": key, style: placed(run.at) }, wayIcon(way)),
    );
  });
  const indexed = inspected && !deck.takesOne(inspected.action) ? (inspected.cells ?? []) : [];
  const indexes = indexed.map((cell, index) =>
    h("code", { class: "index", style: placed(cell) }, `[${index}]`),
  );
  return [arrows, indexes];
}
