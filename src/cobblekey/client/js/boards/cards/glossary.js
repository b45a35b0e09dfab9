/**
 * A sentence on any word or sign of a card's code, which `data-term` marks. It listens on the
 * document and lets every tap go on to the page, so a board needs to know nothing of it.
 */

import { fill, h } from "../../lib/dom.js";
import { say } from "../../lib/i18n.js";
import { isPlainKey } from "../../lib/shortcuts.js";
import { announce } from "../../table/announcer.js";

const TERMS = ".listing [data-term]";
/** A sign is far narrower than a finger, so a tap goes to the nearest term within this distance. */
const REACH_PX = 14;
/** How far from its term the note may go, to leave the code uncovered. */
const MAX_DISTANCE_PX = 150;
const GAP_PX = 6;

const note = h("p", { class: "glossary", onclick: close });
const ring = h("span", { class: "glossary__ring" });
/** @type {HTMLElement | null} */
let current = null;
let frame = 0;

/** @param {HTMLElement} term */
function open(term) {
  const sentence = say(`glossary.${term.dataset.term}`);
  const parts = sentence.split("`");
  fill(
    note,
    parts.map((part, index) => (index % 2 === 1 ? h("code", null, part) : part)),
  );
  (term.closest("dialog") ?? document.body).append(ring, note);
  announce(`${term.textContent}: ${parts.join("")}`);
  current = term;
  cancelAnimationFrame(frame);
  const code = term.closest(".listing")?.textContent;

  // Polled, since a redraw, a scroll or a sheet that opens can each move the term or take it away.
  function follow() {
    const listing = term.closest(".listing");
    if (!listing || listing.textContent !== code || !isOnShow(term)) return close();
    place(term, listing);
    frame = requestAnimationFrame(follow);
  }
  follow();
}

function close() {
  cancelAnimationFrame(frame);
  current = null;
  note.remove();
  ring.remove();
}

/** @param {Element} term */
function isOnShow(term) {
  const { left, top, width, height } = term.getClientRects()[0] ?? new DOMRect();
  const under = document.elementsFromPoint(left + width / 2, top + height / 2);
  return under.some((element) => element.closest(".listing")?.contains(term));
}

/**
 * Above the code if there is room, else below it, else next to the term.
 * @param {Element} term
 * @param {Element} listing
 */
function place(term, listing) {
  const word = term.getBoundingClientRect();
  const code = listing.getBoundingClientRect();
  const { width, height } = note.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const above = (/** @type {DOMRect} */ box) => box.top - height - GAP_PX;
  const below = (/** @type {DOMRect} */ box) => box.bottom + GAP_PX;
  const fits = (/** @type {number} */ top) =>
    top >= Math.max(0, word.top - height - MAX_DISTANCE_PX) &&
    top <= Math.min(clientHeight - height, word.bottom + MAX_DISTANCE_PX);
  const top = [above(code), below(code), above(word)].find(fits) ?? below(word);
  const centred = word.left + (word.width - width) / 2;
  const left = Math.max(GAP_PX, Math.min(centred, clientWidth - width - GAP_PX));
  note.style.translate = `${Math.round(left)}px ${Math.round(top)}px`;
  ring.style.translate = `${word.left}px ${word.top}px`;
  ring.style.width = `${word.width}px`;
  ring.style.height = `${word.height}px`;
}

/** @param {Element} within */
function termsIn(within) {
  return /** @type {HTMLElement[]} */ ([...within.querySelectorAll(TERMS)]);
}

/**
 * @param {Element} listing
 * @param {MouseEvent} click
 */
function nearestTerm(listing, { clientX: x, clientY: y }) {
  const distances = termsIn(listing).map((term) => {
    const { left, right, top, bottom } = term.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    return { term, distance };
  });
  const [nearest] = distances.sort((a, b) => a.distance - b.distance);
  return nearest?.distance <= REACH_PX ? nearest.term : undefined;
}

/** @param {MouseEvent} click */
function onClick(click) {
  const listing = click.target instanceof Element ? click.target.closest(".listing") : null;
  // On a card that is itself a button, a tap first chooses the card or plays to it.
  const button = listing?.closest("button");
  if (!listing || (button && !button.matches("[aria-current]:not([data-lit])"))) return;
  const term = nearestTerm(listing, click);
  if (term) open(term);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (key === "Shift" || !isPlainKey(event)) return;
  const holdsCode = target instanceof Element && target.matches('[tabindex="0"]:not(button)');
  const next = holdsCode ? termAfterKey(key, termsIn(target)) : undefined;
  if (next || (key === "Escape" && current)) {
    event.preventDefault();
    event.stopPropagation();
  }
  if (!next) return close();
  next.scrollIntoView({ block: "nearest" });
  open(next);
}

/**
 * Up and down go by lines while a note is open, and otherwise are left to scroll.
 * @param {string} key
 * @param {HTMLElement[]} terms
 */
function termAfterKey(key, terms) {
  const at = current ? terms.indexOf(current) : -1;
  if (key === "ArrowRight") return terms.at((at + 1) % terms.length);
  if (key === "ArrowLeft") return terms.at(Math.max(at, 0) - 1);
  if (at < 0) return undefined;
  const lineOf = (/** @type {Element} */ term) => term.closest(".listing > *");
  const starts = terms.filter((term, i) => i === 0 || lineOf(term) !== lineOf(terms[i - 1]));
  const line = starts.findIndex((term) => lineOf(term) === lineOf(terms[at]));
  if (key === "ArrowDown") return starts.at((line + 1) % starts.length);
  return key === "ArrowUp" ? starts.at(line - 1) : undefined;
}

/** @param {PointerEvent} down */
function onPress({ target }) {
  if (!(target instanceof Node && note.contains(target))) close();
}

// Captured, so that a card is seen as it was before the tap, and Escape closes only the note.
document.addEventListener("click", onClick, { capture: true });
document.addEventListener("keydown", onKey, { capture: true });
document.addEventListener("pointerdown", onPress, { capture: true });
