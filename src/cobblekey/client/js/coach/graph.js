/** The scores of a game, and the chances of winning it, turn by turn. */

import { h, svg } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

/** @import { Child } from "../lib/dom.js" */

const WIDTH = 360;
const HEIGHT = 150;
const MARGIN = 24;
const LEFT = 40;
/** Each line has a pattern of its own, so that colour is not the only cue. */
const STYLES = [
  ["var(--accent)", "none"],
  ["var(--keyword)", "7 4"],
  ["var(--good)", "2 4"],
  ["var(--ink)", "10 3 2 3"],
  ["var(--bad)", "14 5"],
  ["var(--muted)", "4 8"],
];

/** @typedef {{name: string, points: number[][]}} Line Each point is a turn's number and a value. */

/** @type {(sides: Line[], turns: number) => Child} */
export function scoreGraph(sides, turns) {
  const all = sides.flatMap(({ points }) => points.map(([, score]) => score));
  const range = [Math.min(0, ...all), Math.max(1, ...all)];
  return graph(say("coach.review.graph"), sides, turns, range, String);
}

/** @type {(sides: Line[], turns: number) => Child} */
export function chanceGraph(sides, turns) {
  const format = (/** @type {number} */ value) => say("coach.review.percent", { value });
  return graph(say("coach.review.chances"), sides, turns, [0, 100], format);
}

/**
 * @param {string} title
 * @param {Line[]} sides
 * @param {number} turns
 * @param {number[]} range
 * @param {(value: number) => string} format
 */
function graph(title, sides, turns, [min, max], format) {
  const x = (/** @type {number} */ turn) => LEFT + ((WIDTH - LEFT - 4) * turn) / (turns || 1);
  const y = (/** @type {number} */ score) => 6 + ((HEIGHT - MARGIN) * (max - score)) / (max - min);
  /** @param {number} side */
  const stroke = (side) => ({
    fill: "none",
    stroke: STYLES[side][0],
    "stroke-dasharray": STYLES[side][1],
    "stroke-width": 2.5,
  });
  /** @type {(text: string | number, at: object) => SVGElement} */
  const label = (text, at) => svg("text", { "text-anchor": "end", ...at }, text);
  const lines = sides.map((line, side) => {
    const points = line.points.map(([turn, score]) => `${x(turn)},${y(score)}`).join(" ");
    return svg("polyline", { points, ...stroke(side) });
  });
  const legend = sides.map(({ name, points }, side) =>
    h(
      "span",
      null,
      svg(
        "svg",
        { viewBox: "0 0 26 6", "aria-hidden": true },
        svg("path", { d: "M0 3H26", ...stroke(side) }),
      ),
      h("bdi", null, name),
      points.slice(-1).map(([, last]) => h("b", null, format(last))),
    ),
  );
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title },
    svg("path", { class: "graph__axes", d: `M${x(0)} ${y(max)}V${y(min)}H${x(turns)}` }),
    [min, max].map((score) => label(format(score), { x: LEFT - 4, y: y(score) + 4 })),
    label(say("coach.review.turn", { number: turns }), { x: WIDTH - 4, y: HEIGHT - 3 }),
    lines,
  );
  return [
    h("h3", null, title),
    h("figure", { class: "graph" }, picture, h("figcaption", null, legend)),
  ];
}
