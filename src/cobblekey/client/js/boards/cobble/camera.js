/** The window on the table: it pans, zooms and, until the player takes over, fits itself. */

import { h } from "../../lib/dom.js";
import { boundsOf, CARD, ORIGIN, PITCH, pointOf } from "./cells.js";

/** Left to itself, the camera keeps cards large enough to tap. */
const TAPPABLE = 44.5 / CARD;
const [LEAST, MOST, MAX_FITTED] = [0.15, 2, 1.1];
const SLOP_PX = 8;
/** The corner at the top right that the camera's own buttons cover, in pixels. */
const COVERED = { width: 84, height: 210 };

/** @typedef {ReturnType<typeof createCamera>} Camera */

/** @param {() => void} moved */
export function createCamera(moved) {
  const plane = h("div", { class: "plane" });
  const element = h("div", { class: "window" }, plane);
  /** The point of the table at the middle of the window, in cells. */
  let middle = { x: 0, y: 0 };
  let zoom = 1;
  /** @type {"auto" | "whole" | "held"} */
  let mode = "auto";
  let cells = [ORIGIN];
  /** @type {string[]} */
  let wanted = [];

  /** How many cells fit between the middle and each edge. */
  const reach = () => ({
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
    moved();
  }

  function fit() {
    if (mode === "held" || !element.clientHeight) return;
    const { left, top, across, down } = boundsOf(cells);
    // There is room for one more card on every side.
    const [wide, high] = [across + 2.1, down + 2.1];
    const whole = Math.min(element.clientWidth / wide, element.clientHeight / high) / PITCH;
    zoom = clamp(whole, mode === "whole" ? LEAST : TAPPABLE, MAX_FITTED);
    /** @type {(now: number, centre: number, spare: number) => number} */
    const near = (now, centre, spare) =>
      spare > 0 ? clamp(now, centre - spare, centre + spare) : centre;
    middle = {
      x: near(middle.x, left + (across - 1) / 2, wide / 2 - reach().x),
      y: near(middle.y, top + (down - 1) / 2, high / 2 - reach().y),
    };
  }

  /**
   * How many cells of the window's right edge are hidden at a row.
   * @param {number} row
   */
  function coveredAt(row) {
    const fromTop = (row - 0.5 - middle.y + reach().y) * PITCH * zoom;
    return fromTop < COVERED.height ? COVERED.width / PITCH / zoom : 0;
  }

  /** Pan as little as will show the wanted cells. If not all fit, the last does. */
  function pan() {
    const { x, y } = reach();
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
    const after = clamp(zoom * factor, LEAST, MOST);
    const shift = (1 / zoom - 1 / after) / PITCH;
    if (about) {
      middle.x += (about.x - box.left - box.width / 2) * shift;
      middle.y += (about.y - box.top - box.height / 2) * shift;
    }
    [zoom, mode, wanted] = [after, "held", []];
    apply(!about);
  }

  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  let dragged = false;

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    if (fingers.size === 0) dragged = false;
    if (event.button === 0) fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  element.addEventListener("pointermove", (event) => {
    const from = fingers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || event.buttons === 0 || (!dragged && distance(from, to) < SLOP_PX)) return;
    dragged = true;
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (other) return zoomBy(distance(to, other) / (distance(from, other) || 1), other);
    middle.x -= (to.x - from.x) / zoom / PITCH;
    middle.y -= (to.y - from.y) / zoom / PITCH;
    wanted = [];
    apply(false);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => fingers.delete(event.pointerId));
  }
  element.addEventListener(
    "click",
    (event) => dragged && event.detail > 0 && event.stopPropagation(),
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

  const sizes = new ResizeObserver(() => {
    fit();
    pan();
    apply(false);
  });
  sizes.observe(element);

  return {
    element,
    plane,
    reveal,
    zoomBy,
    close: () => sizes.disconnect(),

    /** @param {string[]} taken Every cell that holds a card. */
    follow(taken) {
      const before = JSON.stringify(boundsOf(cells));
      cells = taken.length > 0 ? taken : [ORIGIN];
      if (before === JSON.stringify(boundsOf(cells))) return;
      fit();
      apply(true);
    },

    showWhole() {
      [mode, wanted] = ["whole", []];
      fit();
      apply(true);
    },

    /** @param {string} cell */
    sees(cell) {
      const [{ x, y }, most] = [pointOf(cell), reach()];
      const across = Math.max(middle.x - x, x - middle.x + coveredAt(y));
      return across <= most.x - 0.3 && Math.abs(y - middle.y) <= most.y - 0.3;
    },
  };
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @type {(a: {x: number, y: number}, b: {x: number, y: number}) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
