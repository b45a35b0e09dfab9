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
/** @type {WeakMap<Node, {key: string, version: string, build: () => Element}>} */
const memos = new WeakMap();
/** @type {WeakMap<Node, string>} */
const versions = new WeakMap();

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
 * A placeholder for one of many elements that seldom change. It is built only if its inputs have.
 * @param {string} tag
 * @param {string} key The element's `data-key`, `data-piece` or `data-place`, or else "".
 * @param {unknown[]} inputs JSON for all that the element is built from.
 * @param {() => Element} build
 * @returns {Node}
 */
export function memo(tag, key, inputs, build) {
  const placeholder = document.createComment("");
  const version = JSON.stringify(inputs);
  memos.set(placeholder, { key: `${tag.toUpperCase()} ${key}`, version, build });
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
    return reconcile(old, node);
  });
  const staying = new Set(wanted);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Node | undefined} old
 * @param {Node} fresh
 * @returns {Node} What stands for `fresh` in the page.
 */
function reconcile(old, fresh) {
  const { version, build } = memos.get(fresh) ?? {};
  if (!version || !build) return old ? update(old, fresh) : resolvePlaceholders(fresh);
  const node = old && versions.get(old) === version ? old : reconcile(old, build());
  versions.set(node, version);
  return node;
}

/** @param {Node} node */
function keyOf(node) {
  const memoKey = memos.get(node)?.key;
  if (memoKey) return memoKey;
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
    const resolved = reconcile(undefined, child);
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
