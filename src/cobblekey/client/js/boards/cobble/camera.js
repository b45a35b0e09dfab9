/** The camera: it pans and zooms the table, and fits it automatically until the player zooms. */

import { h } from "../../lib/dom.js";
import { boundsOf, CARD, ORIGIN, PITCH, pointOf } from "./cells.js";

/** Automatic fitting keeps cards large enough to tap. */
const MIN_TAPPABLE_ZOOM = 44.5 / CARD;
const MIN_ZOOM = 0.15;
const MAX_ZOOM = 2;
const MAX_FITTED_ZOOM = 1.1;
const DRAG_THRESHOLD_PX = 8;
/** The corner at the top right that the camera's own buttons cover, in pixels. */
const COVERED = { width: 84, height: 210 };

/** @typedef {ReturnType<typeof createCamera>} Camera */

/**
 * @param {() => void} onMove
 * @param {{overview: boolean}} start An overview shows every card, even if that makes them small.
 */
export function createCamera(onMove, { overview }) {
  const plane = h("div", { class: "plane" });
  const element = h("div", { class: "window" }, plane);
  /** The point of the table at the middle of the window, in cells. */
  let middle = { x: 0, y: 0 };
  let zoom = 1;
  /** @type {"overview" | "auto" | "whole" | "manual"} */
  let mode = overview ? "overview" : "auto";
  let cells = [ORIGIN];
  /** @type {string[]} */
  let wanted = [];

  /** How many cells fit between the middle and each edge. */
  const halfExtent = () => ({
    x: element.clientWidth / 2 / PITCH / zoom,
    y: element.clientHeight / 2 / PITCH / zoom,
  });

  /** @param {boolean} glide */
  function apply(glide) {
    const { left, top, across, down } = boundsOf(cells);
    middle = {
      x: clamp(middle.x, left - 1, left + across),
      y: clamp(middle.y, top - 1, top + down),
    };
    plane.classList.toggle("plane--gliding", glide);
    plane.style.transform = `scale(${zoom}) translate(${-middle.x * PITCH}px, ${-middle.y * PITCH}px)`;
    onMove();
  }

  function fit() {
    if (mode === "manual" || !element.clientHeight) return;
    const { left, top, across, down } = boundsOf(cells);
    // There is room for one more card on every side.
    const [wide, high] = [across + 2.1, down + 2.1];
    const whole = Math.min(element.clientWidth / wide, element.clientHeight / high) / PITCH;
    zoom = clamp(whole, mode === "whole" ? MIN_ZOOM : MIN_TAPPABLE_ZOOM, MAX_FITTED_ZOOM);
    if (mode === "overview") return fitCards();
    /** @type {(now: number, centre: number, spare: number) => number} */
    const near = (now, centre, spare) =>
      spare > 0 ? clamp(now, centre - spare, centre + spare) : centre;
    middle = {
      x: near(middle.x, left + (across - 1) / 2, wide / 2 - halfExtent().x),
      y: near(middle.y, top + (down - 1) / 2, high / 2 - halfExtent().y),
    };
  }

  /** Zoom out until every card is in the window, clear of the buttons at its right edge. */
  function fitCards() {
    const { left, top, across, down } = boundsOf(cells);
    const width = element.clientWidth - COVERED.width;
    const tight = Math.min(width / (across + 0.2), element.clientHeight / (down + 0.2)) / PITCH;
    zoom = clamp(tight, MIN_ZOOM, zoom);
    const margin = (element.clientWidth - (across + 0.2) * PITCH * zoom) / 2;
    const shift = Math.max(COVERED.width - margin, 0) / PITCH / zoom;
    middle = { x: left + (across - 1) / 2 + shift, y: top + (down - 1) / 2 };
  }

  /**
   * How many cells of the window's right edge are hidden at a row.
   * @param {number} row
   */
  function coveredAt(row) {
    const fromTop = (row - 0.5 - middle.y + halfExtent().y) * PITCH * zoom;
    return fromTop < COVERED.height ? COVERED.width / PITCH / zoom : 0;
  }

  /** Pan as little as will show the wanted cells. If not all fit, the last does. */
  function pan() {
    const { x, y } = halfExtent();
    const [roomX, roomY] = [Math.max(x - 0.55, 0), Math.max(y - 0.55, 0)];
    for (const point of wanted.map(pointOf)) {
      middle.y = clamp(middle.y, point.y - roomY, point.y + roomY);
      middle.x = clamp(middle.x, point.x - roomX + coveredAt(point.y), point.x + roomX);
    }
  }

  /** @param {string[]} shown */
  function reveal(shown) {
    wanted = shown;
    if (element.clientHeight) pan();
    apply(true);
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [about] A point of the screen that stays still.
   */
  function zoomBy(factor, about) {
    const box = element.getBoundingClientRect();
    const after = clamp(zoom * factor, MIN_ZOOM, MAX_ZOOM);
    const shift = (1 / zoom - 1 / after) / PITCH;
    if (about) {
      middle.x += (about.x - box.left - box.width / 2) * shift;
      middle.y += (about.y - box.top - box.height / 2) * shift;
    }
    zoom = after;
    mode = "manual";
    wanted = [];
    apply(!about);
  }

  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  let dragged = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) pointers.clear();
    if (pointers.size === 0) dragged = false;
    if (event.button === 0) pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  element.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || event.buttons === 0 || (!dragged && distance(from, to) < DRAG_THRESHOLD_PX))
      return;
    dragged = true;
    element.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, to);
    const other = [...pointers.values()].find((pointer) => pointer !== to);
    if (other) return zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    middle.x -= (to.x - from.x) / zoom / PITCH;
    middle.y -= (to.y - from.y) / zoom / PITCH;
    wanted = [];
    apply(false);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  element.addEventListener(
    "click",
    (event) => {
      // The click that ends a drag is not a press. A keyboard's click has `detail` 0.
      if (dragged && event.detail > 0) event.stopPropagation();
    },
    { capture: true },
  );
  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      zoomBy(Math.exp(-clamp(event.deltaY, -50, 50) / 300), { x: event.clientX, y: event.clientY });
    },
    { passive: false },
  );
  element.addEventListener("focusin", ({ target }) => {
    // A press focuses too, and the cell must not move from under the finger.
    if (!(target instanceof HTMLElement && target.matches(":focus-visible"))) return;
    if (target.dataset.place) reveal([target.dataset.place]);
  });

  const resizeObserver = new ResizeObserver(() => {
    fit();
    pan();
    apply(false);
  });
  resizeObserver.observe(element);

  return {
    element,
    plane,
    reveal,
    zoomBy,
    close: () => resizeObserver.disconnect(),

    /** @param {string[]} taken Every cell that holds a card. */
    sync(taken) {
      const before = JSON.stringify(boundsOf(cells));
      cells = taken.length > 0 ? taken : [ORIGIN];
      if (before === JSON.stringify(boundsOf(cells))) return;
      fit();
      apply(true);
    },

    /** Cards are about to be placed, so cells must be large enough to tap. */
    endOverview() {
      if (mode !== "overview") return;
      mode = "auto";
      fit();
      apply(true);
    },

    showWhole() {
      mode = "whole";
      wanted = [];
      fit();
      apply(true);
    },

    /** @param {string} cell */
    isVisible(cell) {
      const { x, y } = pointOf(cell);
      const max = halfExtent();
      const across = Math.max(middle.x - x, x - middle.x + coveredAt(y));
      return across <= max.x - 0.3 && Math.abs(y - middle.y) <= max.y - 0.3;
    },
  };
}

/** @type {(value: number, min: number, max: number) => number} */
const clamp = (value, min, max) => Math.min(Math.max(value, min), max);

/** @type {(a: {x: number, y: number}, b: {x: number, y: number}) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
