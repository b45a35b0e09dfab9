/**
 * Drawing again without losing elements, focus or scrolling: build the tree afresh with `h`, and
 * `patch` changes the page to match. The fresh elements may be thrown away, so hold no references
 * to them. Handlers given as `onclick` and the like are carried over.
 *
 * Siblings are matched by `data-key`, else `data-piece`, else `data-place`, else tag and order.
 */

import { handlersOf, nodes, set } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** The picker and the browser set these on live elements, so a fresh tree lacks them. */
const MARKS = ["data-lit", "data-picked", "data-over", "data-dragging", "open"];
const ROVING_MARKS = ["tabindex", "aria-pressed"];

/** @type {WeakMap<Node, Element>} */
const standIns = new WeakMap();
/** @type {WeakSet<Node>} */
const kept = new WeakSet();

/**
 * Make the children of `parent` match `children`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  const focused = document.activeElement;
  patchChildren(parent, nodes(children));
  // An element that moves among its siblings loses focus.
  if (focused !== document.activeElement && parent.contains(focused)) {
    /** @type {HTMLElement} */ (focused).focus({ preventScroll: true });
  }
}

/**
 * A stand-in for a long-lived element in a fresh tree. `patch` puts the element there untouched.
 * @param {Element} element
 * @returns {Node}
 */
export function keep(element) {
  const standIn = document.createComment("");
  standIns.set(standIn, element);
  kept.add(element);
  return standIn;
}

/**
 * @param {Element} parent
 * @param {Node[]} fresh
 */
function patchChildren(parent, fresh) {
  /** @type {Map<string, Node[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    if (kept.has(node)) continue;
    const key = keyOf(node);
    if (!spare.get(key)?.push(node)) spare.set(key, [node]);
  }
  const wanted = fresh.map((node) => {
    const old = standIns.has(node) ? undefined : spare.get(keyOf(node))?.shift();
    return old ? update(old, node) : adopt(node);
  });
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Node} node */
function keyOf(node) {
  const { key, piece, place } = /** @type {HTMLElement} */ (node).dataset ?? {};
  return `${node.nodeName} ${key ?? piece ?? place ?? ""}`;
}

/**
 * @param {Node} node
 * @returns {Node}
 */
function adopt(node) {
  for (const child of [...node.childNodes]) {
    const adopted = adopt(child);
    if (adopted !== child) child.replaceWith(adopted);
  }
  return standIns.get(node) ?? node;
}

/**
 * @param {Node} old
 * @param {Node} fresh
 */
function update(old, fresh) {
  if (old instanceof HTMLElement || old instanceof SVGElement) {
    copyAttributes(old, /** @type {HTMLElement} */ (fresh));
    patchChildren(old, [...fresh.childNodes]);
  } else if (old.nodeValue !== fresh.nodeValue) {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}

/**
 * @param {HTMLElement | SVGElement} old
 * @param {HTMLElement | SVGElement} fresh
 */
function copyAttributes(old, fresh) {
  const roves = "piece" in fresh.dataset || "place" in fresh.dataset || "rove" in fresh.dataset;
  for (const name of old.getAttributeNames()) {
    const marked = MARKS.includes(name) || (roves && ROVING_MARKS.includes(name));
    if (!marked && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    // A content security policy forbids setting the style attribute, but not the property.
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const name of [...handlersOf(old), ...handlersOf(fresh)]) {
    set(old, { [name]: Reflect.get(fresh, name) });
  }
}
