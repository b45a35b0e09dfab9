/**
 * One selection path for tap, drag and keyboard: pick a piece, then a lit place.
 *
 * The board marks its elements, best made as `<button type="button">` with an `aria-label`:
 *
 * - `data-piece="id"` can be picked, and `data-place="id"` can be lit. One element may be both.
 * - `data-group` goes on a container, with `role="group"` and a label. It is one Tab stop, and the
 *   arrows move among its pieces, its places and anything else marked `data-rove`.
 *
 * The picker keeps `data-picked` and `aria-pressed`, `data-lit`, `data-over` (the place under a
 * drag) and `data-dragging` (the piece left behind) up to date, however the board draws itself.
 * Pieces have `touch-action: none`; give those in a row that scrolls `pan-x`. A board that pans
 * should leave alone any press that starts on a piece.
 */

import { createGhost } from "./drag-image.js";
import { centre } from "./motion.js";
import { nearest, rove, usable } from "./roving-focus.js";
import { bindShortcuts, isPlainKey } from "./shortcuts.js";

/** How far a press may wander and still be a tap, and how near a place catches a drag. */
const SLOP_PX = 8;
const CATCH_PX = 14;

/** @typedef {"tap" | "drag" | "key"} How */

/**
 * @typedef {object} PickerBoard
 * @property {(piece: string) => Iterable<string>} targets The places to light for a piece, as far
 *   as is known now. It is asked often, so it should only look them up.
 * @property {(piece: string, place: string, how: How) => unknown} onPlace The piece was put on one
 *   of its targets. Nothing is picked any more, and `onPick` is not told.
 * @property {(piece: string | null) => unknown} [onPick] A piece was picked, or put back (null). If
 *   its targets have to be fetched, return a promise: a quick tap or drop then waits for them.
 * @property {(piece: string) => boolean} [canPick] By default, every piece can be.
 * @property {(piece: string) => boolean} [canDrag] By default, every piece that can be picked.
 * @property {(piece: string) => Iterable<string>} [dropTargets] Unlit places that take the piece
 *   from a drag only, such as the other cards of a hand, to reorder it.
 * @property {(piece: string, place: string) => void} [onMiss] The picked piece was tried on a place
 *   that is not lit: a chance to say why. After a tap it stays picked.
 * @property {(element: HTMLElement) => void} [onPress] A piece or place was pressed, and the press
 *   neither picked nor placed anything: a chance to inspect it.
 */

/**
 * @typedef {object} Picker
 * @property {string | null} picked Read only. If the piece leaves the board, it is put back.
 * @property {(piece: string) => void} pick Pick a piece, if it can be, and focus it.
 * @property {(piece: string) => void} toggle The same, but put it back if it is picked already.
 * @property {() => void} putBack
 * @property {() => void} refresh Call it when `targets` or `canPick` change with nothing redrawn.
 * @property {() => void} focusNextLit What N does.
 */

/**
 * @param {HTMLElement} root
 * @param {PickerBoard} board
 * @returns {Picker}
 */
export function createPicker(root, board) {
  /** @type {string | null} */
  let picked = null;
  /** @type {Promise<unknown> | null} */
  let lighting = null;
  /** @type {{piece: string, aim: () => void, cancel: () => void} | null} */
  let drag = null;
  let pressing = false;
  let justDragged = false;
  const refreshFocus = rove(root);

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  /** @param {string} id */
  const pieceCalled = (id) => all(`[data-piece="${CSS.escape(id)}"]`).find(usable) ?? null;
  /** @param {string} piece */
  const canPick = (piece) => board.canPick?.(piece) ?? true;
  const litPlaces = () => new Set(picked === null ? [] : board.targets(picked));

  /** @param {string | null} piece */
  function choose(piece) {
    if (piece === picked) return;
    picked = piece;
    const answer = board.onPick?.(piece);
    lighting = null;
    if (answer instanceof Promise) {
      const waiting = answer.finally(() => {
        if (lighting === waiting) lighting = null;
        refresh();
      });
      lighting = waiting;
    }
    refresh();
  }

  /**
   * @param {string} piece
   * @param {string} place
   * @param {How} how
   */
  function put(piece, place, how) {
    picked = null;
    lighting = null;
    board.onPlace(piece, place, how);
    refresh();
  }

  function refresh() {
    if (picked !== null && !(pieceCalled(picked) && canPick(picked))) return choose(null);
    const lit = litPlaces();
    for (const element of all("[data-piece], [data-place], [data-lit], [data-picked]")) {
      const { piece, place } = element.dataset;
      element.toggleAttribute("data-picked", piece === picked);
      element.toggleAttribute("data-dragging", drag !== null && piece === drag.piece);
      element.toggleAttribute("data-lit", place !== undefined && lit.has(place));
      if (piece !== undefined) element.ariaPressed = canPick(piece) ? `${piece === picked}` : null;
    }
    drag?.aim();
    refreshFocus();
  }

  /**
   * @param {HTMLElement} element
   * @param {How} how
   */
  async function press(element, how) {
    const { piece, place } = element.dataset;
    const held = picked;
    if (held !== null && place !== undefined && piece !== held) {
      if (lighting) await lighting;
      if (picked !== held) return;
      if (litPlaces().has(place)) return put(held, place, how);
    }
    if (piece !== undefined && canPick(piece)) return choose(piece === picked ? null : piece);
    if (held !== null && place !== undefined) board.onMiss?.(held, place);
    board.onPress?.(element);
  }

  /**
   * @param {{x: number, y: number}} point
   * @param {(place: string) => boolean} wanted
   */
  function placeNear(point, wanted) {
    const near = all("[data-place]").filter((element) => {
      if (!wanted(element.dataset.place ?? "")) return false;
      const { left, right, top, bottom, width } = element.getBoundingClientRect();
      const gap = Math.max(left - point.x, point.x - right, top - point.y, point.y - bottom);
      return width > 0 && gap <= CATCH_PX && !hiddenAt(point, element);
    });
    return nearest(point, near);
  }

  /**
   * @param {string} piece
   * @param {HTMLElement} element
   * @param {{x: number, y: number}} point
   */
  function startDrag(piece, element, point) {
    const ghost = createGhost(root, element);
    const target = () => {
      const open = new Set([...litPlaces(), ...(board.dropTargets?.(piece) ?? [])]);
      return placeNear(point, (place) => open.has(place));
    };
    /** @param {HTMLElement} [over] */
    const markOver = (over) => {
      for (const one of all("[data-over]")) if (one !== over) one.removeAttribute("data-over");
      over?.toggleAttribute("data-over", true);
    };
    const mine = {
      piece,
      aim() {
        if (picked !== piece) return mine.cancel();
        const over = target();
        markOver(over);
        const snap = over?.hasAttribute("data-lit") && centre(over.getBoundingClientRect());
        ghost.moveTo(snap || point, Boolean(snap));
      },
      cancel(stayPicked = false) {
        if (drag === mine) drag = null;
        markOver();
        ghost.returnTo(pieceCalled(piece));
        if (picked === piece && !stayPicked) choose(null);
        refresh();
      },
      async drop() {
        if (lighting) await lighting;
        if (drag !== mine) return;
        const place = target()?.dataset.place;
        if (place === undefined) {
          const missed = placeNear(point, () => true)?.dataset;
          // A drag that never left its piece was a clumsy tap.
          mine.cancel(isInside(point, pieceCalled(piece) ?? element));
          if (missed?.place && missed.piece !== piece) board.onMiss?.(piece, missed.place);
          return;
        }
        drag = null;
        markOver();
        put(piece, place, "drag");
        ghost.remove();
      },
    };
    drag?.cancel();
    choose(piece);
    drag = mine;
    refresh();
    return mine;
  }

  root.addEventListener("pointerdown", (down) => {
    justDragged = false;
    const piece = itemAt(down)?.dataset.piece;
    if (piece === undefined || pressing || down.button !== 0 || !down.isPrimary) return;
    if (!canPick(piece) || board.canDrag?.(piece) === false) return;
    pressing = true;
    const point = { x: down.clientX, y: down.clientY };
    const over = new AbortController();
    /** @type {ReturnType<typeof startDrag> | null} */
    let mine = null;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (event.type !== "pointermove") {
        over.abort();
        pressing = false;
        justDragged = mine !== null;
        if (mine && drag === mine) event.type === "pointerup" ? mine.drop() : mine.cancel();
        return;
      }
      Object.assign(point, { x: event.clientX, y: event.clientY });
      if (mine) return drag?.aim();
      const far = Math.hypot(point.x - down.clientX, point.y - down.clientY) > SLOP_PX;
      const element = far && canPick(piece) && pieceCalled(piece);
      if (element) mine = startDrag(piece, element, point);
    };
    // The window hears the pointer even if the board redraws the piece from under it.
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      window.addEventListener(type, follow, { signal: over.signal, capture: true });
    }
  });

  // Chromium takes a quick drag for a fling, though nothing scrolls, and swallows the next tap.
  root.addEventListener(
    "touchmove",
    (event) => {
      const piece = drag && event.cancelable && itemAt(event);
      if (piece && getComputedStyle(piece).touchAction === "none") event.preventDefault();
    },
    { passive: false },
  );

  root.addEventListener(
    "click",
    (event) => {
      if (justDragged && event.detail > 0) event.stopPropagation();
      justDragged = false;
    },
    { capture: true },
  );

  root.addEventListener("click", (event) => {
    const element = itemAt(event);
    if (element) press(element, event.detail === 0 ? "key" : "tap");
  });

  root.addEventListener("keydown", (event) => {
    if (!isPlainKey(event)) return;
    const element = itemAt(event);
    if (event.key === "Escape" && picked !== null) {
      event.preventDefault();
      choose(null);
    } else if (element && element.tagName !== "BUTTON" && ["Enter", " "].includes(event.key)) {
      event.preventDefault();
      press(element, "key");
    }
  });

  async function focusNextLit() {
    if (lighting) await lighting;
    refresh();
    const lit = all("[data-lit]").filter(usable);
    const here = lit.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    lit[(here + 1) % lit.length]?.focus();
  }

  /** @param {string} piece */
  function pick(piece) {
    if (!pieceCalled(piece) || !canPick(piece)) return;
    choose(piece);
    pieceCalled(piece)?.focus();
  }

  bindShortcuts(root, [{ keys: ["n"], run: focusNextLit }]);
  new MutationObserver(refresh).observe(root, {
    childList: true,
    subtree: true,
    attributeFilter: ["data-piece", "data-place", "disabled", "hidden"],
  });

  return {
    get picked() {
      return picked;
    },
    pick,
    toggle: (piece) => (piece === picked ? choose(null) : pick(piece)),
    putBack: () => choose(null),
    refresh,
    focusNextLit,
  };
}

/**
 * The piece or place that an event is aimed at. A control inside one looks after itself.
 * @param {Event} event
 */
function itemAt({ target }) {
  const selector = "[data-piece], [data-place], button, a";
  const element = target instanceof Element ? target.closest(selector) : null;
  const item = element?.matches("[data-piece], [data-place]") && !element.matches(":disabled");
  return item ? /** @type {HTMLElement} */ (element) : null;
}

/**
 * Whether a place has been panned or scrolled out of sight at a point.
 * @param {{x: number, y: number}} point
 * @param {HTMLElement} place
 */
function hiddenAt(point, place) {
  for (let above = place.parentElement; above; above = above.parentElement) {
    if (getComputedStyle(above).overflow !== "visible" && !isInside(point, above)) return true;
  }
  return false;
}

/**
 * @param {{x: number, y: number}} point
 * @param {Element} element
 */
function isInside({ x, y }, element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}
