/** The scores of a game, turn by turn. */

import { h, svg } from "../lib/dom.js";
import { say } from "../lib/i18n.js";

const WIDTH = 360;
const HEIGHT = 150;
const MARGIN = 24;
/** Each line has a pattern of its own, so that colour is not the only cue. */
const STYLES = [
  ["var(--accent)", "none"],
  ["var(--keyword)", "7 4"],
  ["var(--good)", "2 4"],
  ["var(--ink)", "10 3 2 3"],
  ["var(--bad)", "14 5"],
  ["var(--muted)", "4 8"],
];

/**
 * @param {{name: string, start: number, scores: number[]}[]} sides Each with its score before the
 *   first turn, and after every turn.
 */
export function scoreGraph(sides) {
  const all = sides.flatMap(({ scores }) => scores);
  const [min, max] = [Math.min(0, ...all), Math.max(1, ...all)];
  const turns = sides[0].scores.length;
  const x = (/** @type {number} */ turn) => MARGIN + ((WIDTH - MARGIN - 4) * turn) / (turns || 1);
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
  const lines = sides.map(({ start, scores }, side) => {
    const points = [start, ...scores].map((score, turn) => `${x(turn)},${y(score)}`).join(" ");
    return svg("polyline", { points, ...stroke(side) });
  });
  const legend = sides.map(({ name, scores }, side) =>
    h(
      "span",
      null,
      svg(
        "svg",
        { viewBox: "0 0 26 6", "aria-hidden": true },
        svg("path", { d: "M0 3H26", ...stroke(side) }),
      ),
      h("bdi", null, name),
      h("b", null, scores.at(-1) ?? 0),
    ),
  );
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say("coach.review.graph") },
    svg("path", { class: "graph__axes", d: `M${x(0)} ${y(max)}V${y(min)}H${x(turns)}` }),
    [min, max].map((score) => label(score, { x: MARGIN - 4, y: y(score) + 4 })),
    label(say("coach.review.turn", { number: turns }), { x: WIDTH - 4, y: HEIGHT - 3 }),
    lines,
  );
  return h("figure", { class: "graph" }, picture, h("figcaption", null, legend));
}
