/**
 * The double-tap guard, which every page loads. The second tap of a double tap is ignored if it
 * lands on a control that the first tap brought there, or whose label it changed. Repeated taps on
 * one unchanged control, taps elsewhere, drags and the keyboard are never held back.
 */

const INTERVAL_MS = 450;
/** How far the second tap may stray from the first. */
const RADIUS_PX = 24;
/** A dialog counts as a control, since a tap on its backdrop closes it. */
const CONTROLS = "button, a, input, label, summary, dialog, [data-piece], [data-place]";

/**
 * @typedef {object} Tap
 * @property {number} time
 * @property {number} x
 * @property {number} y
 * @property {Map<Element, string>} controls Those round the tap, each with its signature then.
 */

/** @type {Tap | null} */
let previous = null;
/**
 * The press that the next click completes. A label's click for its input, and a script's, have none.
 * @type {PointerEvent | null}
 */
let press = null;

/** @param {MouseEvent} click */
function guard(click) {
  const down = press;
  press = null;
  if (!down || click.detail === 0) return;
  const control = click.target instanceof Element ? click.target.closest(CONTROLS) : null;
  if (
    control &&
    isSecondTap(down, click) &&
    previous?.controls.get(control) !== signature(control)
  ) {
    click.preventDefault();
    click.stopImmediatePropagation();
    return;
  }
  const { timeStamp: time, clientX: x, clientY: y } = click;
  const controls = controlsRound(x, y);
  if (control) controls.add(control);
  previous = { time, x, y, controls: new Map([...controls].map((one) => [one, signature(one)])) };
}

/**
 * The system counts a mouse's clicks, across pages too. Safari does not count a finger's.
 * @param {PointerEvent} down
 * @param {MouseEvent} click
 */
function isSecondTap(down, click) {
  if (!previous) return click.detail === 2;
  if (down.timeStamp - previous.time > INTERVAL_MS) return false;
  if (down.pointerType === "mouse") return click.detail > 1;
  return Math.hypot(click.clientX - previous.x, click.clientY - previous.y) <= RADIUS_PX;
}

/**
 * @param {number} x
 * @param {number} y
 */
function controlsRound(x, y) {
  const offsets = [-RADIUS_PX, 0, RADIUS_PX];
  const hits = offsets.flatMap((dx) =>
    offsets.map((dy) => document.elementFromPoint(x + dx, y + dy)),
  );
  return new Set(hits.flatMap((hit) => hit?.closest(CONTROLS) ?? []));
}

/**
 * `patch` reuses elements, so the same element may have become another control.
 * @param {Element} control
 */
function signature(control) {
  const label = control.getAttribute("aria-label") ?? control.textContent;
  return `${label} ${control.getAttribute("aria-disabled") === "true"}`;
}

window.addEventListener(
  "pointerdown",
  (down) => {
    press = down;
  },
  { capture: true },
);
window.addEventListener("click", guard, { capture: true });

export {};
