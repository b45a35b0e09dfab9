/** Roving tabindex: one Tab stop a group, arrow keys within it, and focus kept through redraws. */

import { centre } from "./motion.js";

const ITEMS = "[data-piece], [data-place], [data-rove]";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {HTMLElement} root
 * @returns {() => void} Call it when the root's contents have changed.
 */
export function rove(root) {
  /** @type {WeakMap<Element, HTMLElement>} */
  const stops = new WeakMap();
  /** @type {{element: HTMLElement, group: Element | null, box: DOMRect} | null} */
  let last = null;

  root.addEventListener("focusin", (event) => {
    const element = /** @type {HTMLElement} */ (event.target);
    last = { element, group: groupOf(element), box: element.getBoundingClientRect() };
    if (last.group && element.matches(ITEMS)) {
      stops.set(last.group, element);
      setStop(last.group);
    }
  });

  root.addEventListener("keydown", (event) => {
    const from = /** @type {HTMLElement} */ (event.target);
    const group = groupOf(from);
    const direction = ARROWS[event.key];
    if (!group || !direction || !from.matches(ITEMS)) return;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    nextAlong(from, direction, itemsIn(group).filter(usable))?.focus();
  });

  /** @param {Element} group */
  function setStop(group) {
    const items = itemsIn(group);
    const known = items.find((item) => item === stops.get(group) && usable(item));
    const stop = known ?? items.find(usable) ?? items[0];
    for (const item of items) {
      const index = item === stop ? "0" : "-1";
      if (item.getAttribute("tabindex") !== index) item.setAttribute("tabindex", index);
    }
  }

  function restoreFocus() {
    if (!last || usable(last.element)) return;
    const { element, group, box } = last;
    if (document.activeElement !== document.body && document.activeElement !== element) return;
    const items = [...root.querySelectorAll(ITEMS)].filter(usable);
    const same = items.find((item) => sameItem(item, element));
    const neighbours = items.filter((item) => groupOf(item) === group);
    const target = same ?? (element.matches(ITEMS) ? nearest(centre(box), neighbours) : null);
    /** @type {HTMLElement} */ (target ?? root).focus({ preventScroll: true });
  }

  return () => {
    for (const group of root.querySelectorAll("[data-group]")) setStop(group);
    restoreFocus();
  };
}

/**
 * Whether an element is on show and can take focus.
 * @param {Element} element
 */
export function usable(element) {
  return element.getClientRects().length > 0 && !element.closest(":disabled, [inert]");
}

/**
 * @template {Element} E
 * @param {{x: number, y: number}} point
 * @param {E[]} elements
 */
export function nearest(point, elements) {
  return cheapest(elements, ({ x, y }) => Math.hypot(x - point.x, y - point.y));
}

/** @param {Element} element */
function groupOf(element) {
  return element.closest("[data-group]");
}

/** @param {Element} group */
function itemsIn(group) {
  const items = /** @type {HTMLElement[]} */ ([...group.querySelectorAll(ITEMS)]);
  return items.filter((item) => groupOf(item) === group);
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function sameItem(one, other) {
  return ["data-piece", "data-place", "data-rove"].some(
    (name) => one.getAttribute(name) && one.getAttribute(name) === other.getAttribute(name),
  );
}

/**
 * The next item in a direction, preferring those in line.
 * @param {HTMLElement} from
 * @param {[number, number]} direction
 * @param {HTMLElement[]} items
 */
function nextAlong(from, [dx, dy], items) {
  const box = from.getBoundingClientRect();
  const start = centre(box);
  // A picked piece is lifted a little, which does not put it in another row.
  const minDistance = Math.abs(dx * box.width + dy * box.height) / 3;
  return cheapest(items, ({ x, y }) => {
    const along = (x - start.x) * dx + (y - start.y) * dy;
    const across = Math.abs((x - start.x) * dy + (y - start.y) * dx);
    return along > minDistance ? along + 3 * across : Infinity;
  });
}

/**
 * @template {Element} E
 * @param {E[]} elements
 * @param {(centre: {x: number, y: number}) => number} cost
 * @returns {E | undefined}
 */
function cheapest(elements, cost) {
  const costs = elements.map((element) => cost(centre(element.getBoundingClientRect())));
  const lowest = Math.min(...costs);
  return lowest === Infinity ? undefined : elements[costs.indexOf(lowest)];
}
