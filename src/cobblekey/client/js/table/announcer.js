/** Announcements for screen readers, through an `aria-live` region. */

import { find, h } from "../lib/dom.js";

const MAX_LINES = 30;

/** @param {string} text */
export function announce(text) {
  const region = find("#announcer");
  // An open dialog makes the rest of the page inert, and so silent.
  const home = document.querySelector("dialog[open] .dialog__announcer") ?? region;
  home.append(h("p", null, text));
  while (home.children.length > MAX_LINES) home.firstChild?.remove();
}

/** Announcements may name the cards of a hand, so they go when it is covered. */
export function clearAnnouncements() {
  find("#announcer").replaceChildren();
}
