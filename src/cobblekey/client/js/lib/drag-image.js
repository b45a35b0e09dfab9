/** The copy of a piece that follows the pointer during a drag. */

import { h, set } from "./dom.js";
import { animate, centre, PLACE_MS, zoomAt } from "./motion.js";

const STRIPPED = ["id", "data-piece", "data-place", "data-picked", "data-lit", "data-dragging"];

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} piece
 */
export function createGhost(root, piece) {
  const box = piece.getBoundingClientRect();
  const copy = /** @type {HTMLElement} */ (piece.cloneNode(true));
  for (const name of STRIPPED) copy.removeAttribute(name);
  const size = { width: `${piece.offsetWidth}px`, height: `${piece.offsetHeight}px` };
  // Wherever the board had positioned the piece, its copy simply fills the ghost.
  const unpositioned = {
    position: "relative",
    inset: 0,
    margin: 0,
    translate: "none",
    transform: "none",
  };
  set(copy, { style: { ...size, ...unpositioned } });
  const ghost = h("div", { class: "ghost", style: { ...size, scale: zoomAt(piece) } }, copy);
  // Outside the root nothing clips it or redraws it; the root's classes keep its styles.
  const layer = h("div", { class: root.className, style: { display: "contents" } }, ghost);
  layer.inert = true;
  document.body.append(layer);

  /** @param {{x: number, y: number}} point */
  const at = ({ x, y }) => `calc(${x}px - 50%) calc(${y}px - 50%)`;
  ghost.style.translate = at(centre(box));

  return {
    /**
     * @param {{x: number, y: number}} point
     * @param {boolean} snapped
     */
    moveTo(point, snapped) {
      ghost.classList.toggle("ghost--snapped", snapped);
      ghost.style.translate = at(point);
    },
    /** @param {Element | null} home */
    async returnTo(home) {
      const from = ghost.style.translate;
      ghost.style.translate = at(centre(home?.getBoundingClientRect() ?? box));
      await animate(ghost, { translate: [from, ghost.style.translate] }, PLACE_MS);
      layer.remove();
    },
    remove: () => layer.remove(),
  };
}
