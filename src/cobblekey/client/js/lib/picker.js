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

/** InputMethod far a press may wander and still be a tap, and how near a place catches a drag. */
const SLOP_PX = 8;
const SNAP_PX = 14;

/** @typedef {"tap" | "drag" | "key"} InputMethod */

/**
 * @typedef {object} PickerBoard
 * @property {(piece: string) => Iterable<string>} targets The places to light for a piece, as far
 *   as is known now. It is called often, so it should only look them up.
 * @property {(piece: string, place: string, method: InputMethod) => unknown} onPlace The piece was put on one
 *   of its targets. Nothing is picked any more, and `onPick` is not called.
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
  let pendingTargets = null;
  /** @type {{piece: string, aim: () => void, cancel: () => void} | null} */
  let drag = null;
  let pressing = false;
  let justDragged = false;
  const refreshFocus = rove(root);
  const redraws = new MutationObserver(refresh);

  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  /** @param {string} id */
  const pieceById = (id) => all(`[data-piece="${CSS.escape(id)}"]`).find(usable) ?? null;
  /** @param {string} piece */
  const canPick = (piece) => board.canPick?.(piece) ?? true;
  const litPlaces = () => new Set(picked === null ? [] : board.targets(picked));

  /** @param {string | null} piece */
  function choose(piece) {
    if (piece === picked) return;
    picked = piece;
    const answer = board.onPick?.(piece);
    pendingTargets = null;
    if (answer instanceof Promise) {
      const waiting = answer.finally(() => {
        if (pendingTargets === waiting) pendingTargets = null;
        refresh();
      });
      pendingTargets = waiting;
    }
    refresh();
  }

  /**
   * @param {string} piece
   * @param {string} place
   * @param {InputMethod} method
   */
  function put(piece, place, method) {
    picked = null;
    pendingTargets = null;
    board.onPlace(piece, place, method);
    refresh();
  }

  function refresh() {
    // This covers whatever has been drawn so far, so the observer need not report it.
    redraws.takeRecords();
    if (picked !== null && !(pieceById(picked) && canPick(picked))) return choose(null);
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
   * @param {InputMethod} method
   */
  async function press(element, method) {
    const { piece, place } = element.dataset;
    const wasPicked = picked;
    if (wasPicked !== null && place !== undefined && piece !== wasPicked) {
      if (pendingTargets) await pendingTargets;
      if (picked !== wasPicked) return;
      if (litPlaces().has(place)) return put(wasPicked, place, method);
    }
    if (piece !== undefined && canPick(piece)) return choose(piece === picked ? null : piece);
    if (wasPicked !== null && place !== undefined) board.onMiss?.(wasPicked, place);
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
      return width > 0 && gap <= SNAP_PX && !hiddenAt(point, element);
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
    const thisDrag = {
      piece,
      aim() {
        if (picked !== piece) return thisDrag.cancel();
        const over = target();
        markOver(over);
        if (over?.hasAttribute("data-lit"))
          ghost.moveTo(centre(over.getBoundingClientRect()), true);
        else ghost.moveTo(point, false);
      },
      cancel(stayPicked = false) {
        if (drag === thisDrag) drag = null;
        markOver();
        ghost.returnTo(pieceById(piece));
        if (picked === piece && !stayPicked) choose(null);
        refresh();
      },
      async drop() {
        if (pendingTargets) await pendingTargets;
        if (drag !== thisDrag) return;
        const place = target()?.dataset.place;
        if (place === undefined) {
          const missed = placeNear(point, () => true)?.dataset;
          // A drag that never left its piece was a clumsy tap.
          thisDrag.cancel(isInside(point, pieceById(piece) ?? element));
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
    drag = thisDrag;
    refresh();
    return thisDrag;
  }

  root.addEventListener("pointerdown", (down) => {
    justDragged = false;
    const piece = itemAt(down)?.dataset.piece;
    if (piece === undefined || pressing || down.button !== 0 || !down.isPrimary) return;
    if (!canPick(piece) || board.canDrag?.(piece) === false) return;
    pressing = true;
    const point = { x: down.clientX, y: down.clientY };
    const listening = new AbortController();
    /** @type {ReturnType<typeof startDrag> | null} */
    let thisDrag = null;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (event.pointerId !== down.pointerId) return;
      if (event.type !== "pointermove") {
        listening.abort();
        pressing = false;
        justDragged = thisDrag !== null;
        if (thisDrag === null || drag !== thisDrag) return;
        if (event.type === "pointerup") thisDrag.drop();
        else thisDrag.cancel();
        return;
      }
      Object.assign(point, { x: event.clientX, y: event.clientY });
      if (thisDrag) return drag?.aim();
      const far = Math.hypot(point.x - down.clientX, point.y - down.clientY) > SLOP_PX;
      if (!far || !canPick(piece)) return;
      const element = pieceById(piece);
      if (element) thisDrag = startDrag(piece, element, point);
    };
    // Listen on the window, since a redraw may replace the piece during the drag.
    for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
      window.addEventListener(type, follow, { signal: listening.signal, capture: true });
    }
  });

  // Chromium takes a quick drag for a fling, though nothing scrolls, and swallows the next tap.
  root.addEventListener(
    "touchmove",
    (event) => {
      if (!drag || !event.cancelable) return;
      const piece = itemAt(event);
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
    if (pendingTargets) await pendingTargets;
    refresh();
    const lit = all("[data-lit]").filter(usable);
    const here = lit.indexOf(/** @type {HTMLElement} */ (document.activeElement));
    lit[(here + 1) % lit.length]?.focus();
  }

  /** @param {string} piece */
  function pick(piece) {
    if (!pieceById(piece) || !canPick(piece)) return;
    choose(piece);
    pieceById(piece)?.focus();
  }

  bindShortcuts(root, [{ keys: ["n"], run: focusNextLit }]);
  redraws.observe(root, {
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
 * The piece or place that an event is aimed at. A button or link inside one handles its own events.
 * @param {Event} event
 */
function itemAt({ target }) {
  const selector = "[data-piece], [data-place], button, a";
  const element = target instanceof Element ? target.closest(selector) : null;
  const isItem = element?.matches("[data-piece], [data-place]") && !element.matches(":disabled");
  return isItem ? /** @type {HTMLElement} */ (element) : null;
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
