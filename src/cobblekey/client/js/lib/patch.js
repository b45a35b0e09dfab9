/**
 * DOM patching, which keeps elements, focus and scrolling: build the tree afresh with `h`, and
 * `patch` changes the page to match. The fresh elements may be thrown away, so hold no references
 * to them. Handlers given as `onclick` and the like are carried over.
 *
 * Siblings are matched by `data-key`, else `data-piece`, else `data-place`, else tag and order.
 */

import { handlersOf, nodes, set } from "./dom.js";

/** @import { Child } from "./dom.js" */

/** The picker and the browser set these on live elements, so a fresh tree lacks them. */
const LIVE_ATTRIBUTES = ["data-lit", "data-picked", "data-over", "data-dragging", "open"];
const ROVING_ATTRIBUTES = ["tabindex", "aria-pressed"];

/** @type {WeakMap<Node, Element>} */
const placeholders = new WeakMap();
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
 * A placeholder for a long-lived element in a fresh tree. `patch` puts the element there untouched.
 * @param {Element} element
 * @returns {Node}
 */
export function keep(element) {
  const placeholder = document.createComment("");
  placeholders.set(placeholder, element);
  kept.add(element);
  return placeholder;
}

/**
 * @param {Element} parent
 * @param {Node[]} fresh
 */
function patchChildren(parent, fresh) {
  /** @type {Map<string, Node[]>} */
  const unmatched = new Map();
  for (const node of parent.childNodes) {
    if (kept.has(node)) continue;
    const key = keyOf(node);
    const sameKey = unmatched.get(key);
    if (sameKey) sameKey.push(node);
    else unmatched.set(key, [node]);
  }
  const wanted = fresh.map((node) => {
    const old = placeholders.has(node) ? undefined : unmatched.get(keyOf(node))?.shift();
    return old ? update(old, node) : resolvePlaceholders(node);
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
 * Replace the placeholders in a fresh tree with their elements.
 * @param {Node} node
 * @returns {Node}
 */
function resolvePlaceholders(node) {
  for (const child of [...node.childNodes]) {
    const resolved = resolvePlaceholders(child);
    if (resolved !== child) child.replaceWith(resolved);
  }
  return placeholders.get(node) ?? node;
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
    const live = LIVE_ATTRIBUTES.includes(name) || (roves && ROVING_ATTRIBUTES.includes(name));
    if (!live && !fresh.hasAttribute(name)) old.removeAttribute(name);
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
