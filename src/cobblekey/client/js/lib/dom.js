/** Building elements. A string is always text, never markup. */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Element, Set<string>>} */
const handlers = new WeakMap();

/**
 * `class` is a string, or a list whose falsy items are dropped. `style` maps CSS property names
 * (custom ones too) to values. `onclick` and the like set handlers. For any other name, `true`
 * sets an empty attribute and `false` or null sets none, but `aria-*` spells out both booleans.
 * @typedef {Record<string, any>} Attributes
 */

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Array<Child>} Children */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * Like `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  return fill(set(document.createElementNS(SVG, tag), attributes), ...children);
}

/**
 * A drawing from the page's sprite. Screen readers skip it unless it has an `aria-label`.
 * @param {string} id
 * @param {Attributes} [attributes]
 */
export function symbol(id, attributes = {}) {
  const role = attributes["aria-label"] ? { role: "img" } : { "aria-hidden": true };
  return svg("svg", { ...role, ...attributes }, svg("use", { href: `#${id}` }));
}

/** @param {string} name */
export function icon(name) {
  return symbol(`icon-${name}`, { class: "icon" });
}

/**
 * Set attributes on an element that exists already.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | null} [attributes]
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) {
      Reflect.set(element, name, value || null);
      handlers.set(element, handlersOf(element).add(name));
    } else if (name === "style") {
      for (const [property, to] of Object.entries(value ?? {})) {
        element.style.setProperty(property, String(to ?? ""));
      }
    } else if (Array.isArray(value)) {
      element.setAttribute(name, value.filter(Boolean).join(" "));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/**
 * The names of the handlers that `set` has given an element.
 * @param {Element} element
 * @returns {Set<string>}
 */
export function handlersOf(element) {
  return handlers.get(element) ?? new Set();
}

/**
 * Replace an element's children.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 * @returns {E}
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {Node[]}
 */
export function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === null || child === undefined || child === false || child === "") return [];
  return [child instanceof Node ? child : document.createTextNode(String(child))];
}

/**
 * Elements from markup that the server drew and escaped, such as a card's face or its code.
 * Never give it text that a person typed.
 * @param {string} markup
 */
export function parseMarkup(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content;
}

/**
 * An element that the page's template is known to hold.
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export function find(selector, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}.`);
  return element;
}
