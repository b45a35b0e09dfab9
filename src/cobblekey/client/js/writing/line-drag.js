/** Dragging a line into the program, about in it, or back out. */

import { h, set } from "../lib/dom.js";
import { clampDepth } from "./arrangement.js";

/** @typedef {{index: number, depth: number} | "out" | null} Drop Null leaves the line as it was. */
/** @typedef {{program: HTMLElement, list: HTMLElement, tray: HTMLElement}} Areas */

const THRESHOLD_PX = 6;
/** How near the top or bottom of the screen a drag starts to scroll. */
const EDGE_PX = 70;
const SCROLL_PX = 7;

/**
 * @param {HTMLElement} root
 * @param {Areas} areas
 * @param {(line: number, drop: Drop) => void} onDrop
 */
export function dragLines(root, areas, onDrop) {
  let wasDragged = false;

  root.addEventListener("pointerdown", (down) => {
    wasDragged = false;
    const piece = down.target instanceof Element ? down.target.closest("[data-line]") : null;
    if (!(piece instanceof HTMLElement) || !down.isPrimary || down.button !== 0) return;
    const listening = new AbortController();
    const { signal } = listening;
    /** @type {ReturnType<typeof startDrag> | undefined} */
    let drag;

    /** @param {boolean} dropped */
    const end = (dropped) => {
      listening.abort();
      const drop = drag?.end();
      if (drag && dropped) onDrop(Number(piece.dataset.line), drop ?? null);
    };
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (!drag && Math.hypot(event.x - down.x, event.y - down.y) < THRESHOLD_PX) return;
      wasDragged = true;
      drag ??= startDrag(piece, down, areas);
      drag.moveTo(event);
    };
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", (up) => up.pointerId === down.pointerId && end(true), { signal });
    addEventListener("pointercancel", () => end(false), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && end(false), { signal });
  });

  // The click that ends a drag is no tap. A key's click has no detail.
  root.addEventListener(
    "click",
    (click) => {
      if (wasDragged && click.detail > 0) click.stopPropagation();
    },
    { capture: true },
  );
}

/**
 * @param {HTMLElement} piece
 * @param {{x: number, y: number}} from
 * @param {Areas} areas
 */
function startDrag(piece, from, areas) {
  const box = piece.getBoundingClientRect();
  const grab = { x: from.x - box.left, y: from.y - box.top };
  // Fixed, and outside every scroller, the copy cannot stretch the page.
  const ghost = h("div", { class: "line line--ghost", "aria-hidden": true });
  ghost.append(...piece.cloneNode(true).childNodes);
  document.body.append(set(ghost, { style: { width: `${box.width + 1}px` } }));
  const marker = h("div", { class: "ordering__marker" });
  areas.program.append(marker);
  piece.classList.add("line--dragged");
  const scroller = scrollerOf(piece);
  let point = from;
  /** @type {Drop} */
  let drop = null;
  let frame = 0;

  function draw() {
    const left = point.x - grab.x;
    ghost.style.translate = `${left}px ${point.y - grab.y}px`;
    const rows = [...areas.list.children].filter((row) => !row.contains(piece));
    drop = dropAt(point, left, rows, areas);
    areas.tray.toggleAttribute("data-over", drop === "out");
    marker.hidden = drop === null || drop === "out";
    if (drop === null || drop === "out") return;
    const above = rows[drop.index - 1]?.getBoundingClientRect().bottom;
    const y = above ?? areas.list.getBoundingClientRect().top;
    const top = `${y - areas.program.getBoundingClientRect().top}px`;
    set(marker, { style: { top, "--depth": drop.depth } });
  }

  function scrollAtEdges() {
    const { top, bottom } = scroller?.getBoundingClientRect() ?? { top: 0, bottom: innerHeight };
    const up = point.y < top + EDGE_PX && point.y < from.y - THRESHOLD_PX;
    const down = point.y > bottom - EDGE_PX && point.y > from.y + THRESHOLD_PX;
    if (up || down) {
      (scroller ?? window).scrollBy(0, up ? -SCROLL_PX : SCROLL_PX);
      draw();
    }
    frame = requestAnimationFrame(scrollAtEdges);
  }
  scrollAtEdges();

  return {
    /** @param {{x: number, y: number}} to */
    moveTo(to) {
      point = to;
      draw();
    },

    end() {
      cancelAnimationFrame(frame);
      ghost.remove();
      marker.remove();
      piece.classList.remove("line--dragged");
      areas.tray.removeAttribute("data-over");
      return drop;
    },
  };
}

/**
 * @param {{x: number, y: number}} point
 * @param {number} left Of the dragged line, which gives its indent.
 * @param {Element[]} rows Those of the other placed lines.
 * @param {Areas} areas
 * @returns {Drop}
 */
function dropAt(point, left, rows, { program, list, tray }) {
  if (isOver(point, tray)) return "out";
  if (!isOver(point, program)) return null;
  const boxes = rows.map((row) => row.getBoundingClientRect());
  const index = boxes.filter(({ top, height }) => top + height / 2 < point.y).length;
  const style = getComputedStyle(list);
  const start = list.getBoundingClientRect().left + parseFloat(style.getPropertyValue("--gutter"));
  const depth = Math.round((left - start) / parseFloat(style.getPropertyValue("--indent")));
  return { index, depth: clampDepth(depth) };
}

/**
 * @param {{x: number, y: number}} point
 * @param {Element} element
 */
function isOver({ x, y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return left <= x && x <= right && top <= y && y <= bottom;
}

/**
 * @param {Element} element
 * @returns {Element | null} Null if it is the page that scrolls.
 */
function scrollerOf({ parentElement: parent }) {
  if (!parent) return null;
  return getComputedStyle(parent).overflowY === "auto" ? parent : scrollerOf(parent);
}
