/** Animation. With reduced motion every function here returns at once. No promise rejects. */

export const PLACE_MS = 200;
export const FLIP_MS = 280;

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

export function reducedMotion() {
  return reduced.matches;
}

/**
 * Wait, unless `signal` is aborted first.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function pause(ms, signal) {
  if (reducedMotion() || signal?.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal?.addEventListener("abort", () => resolve(), { once: true });
  });
}

/**
 * Run keyframes once, easing out.
 * @param {Element | null | undefined} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} ms
 * @param {AbortSignal} [signal]
 */
export async function animate(element, keyframes, ms, signal) {
  if (!element || reducedMotion() || signal?.aborted) return;
  const animation = element.animate(keyframes, { duration: ms, easing: "ease-out" });
  // A hidden tab draws no frames, so `animation.finished` would never resolve there.
  await pause(ms, signal);
  if (signal?.aborted) animation.cancel();
}

/**
 * Make a change to the page. Whatever has the same `data-slide` before and after, even as another
 * element, then glides from where it was. A dragged piece glides from where it was let go.
 * @param {() => void} change
 * @param {number} [ms]
 */
export async function slide(change, ms = PLACE_MS) {
  if (reducedMotion()) return change();
  const before = new Map(sliders().map((one) => [one.dataset.slide, one.getBoundingClientRect()]));
  change();
  const after = sliders().filter((one) => !one.closest(".ghost"));
  for (const one of after) glides.get(one)?.cancel();
  const boxes = after.map((one) => one.getBoundingClientRect());
  await Promise.all(after.map((one, i) => glide(one, before.get(one.dataset.slide), boxes[i], ms)));
}

/**
 * Bring an element that is already in its place from somewhere else, such as a player's seat.
 * @param {Element | null | undefined} element
 * @param {Element | null | undefined} source
 * @param {number} [ms]
 */
export async function arrive(element, source, ms = PLACE_MS) {
  if (!element || !source || reducedMotion()) return;
  await glide(element, source.getBoundingClientRect(), element.getBoundingClientRect(), ms);
}

/**
 * Fly a few words, such as "+6", from one element to another. A seat is `[data-seat="0"]`.
 * @param {string} text
 * @param {Element | null | undefined} from
 * @param {Element | null | undefined} to
 * @param {AbortSignal} [signal]
 */
export async function flyPoints(text, from, to, signal) {
  if (!from || !to || reducedMotion()) return;
  const flier = document.createElement("div");
  flier.className = "flier";
  flier.ariaHidden = "true";
  flier.textContent = text;
  document.body.append(flier);
  const [start, end] = [from, to].map((element) => {
    const { x, y } = centre(element.getBoundingClientRect());
    return `${x}px ${y}px`;
  });
  const path = [
    { translate: start, opacity: 0 },
    { translate: start, opacity: 1, offset: 0.35 },
    { translate: end, opacity: 1, offset: 0.9 },
    { translate: end, opacity: 0 },
  ];
  await animate(flier, path, 700, signal);
  flier.remove();
}

/** @param {DOMRect} box */
export function centre(box) {
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/** @type {WeakMap<Element, Animation>} */
const glides = new WeakMap();

function sliders() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-slide]")]);
}

/**
 * @param {Element} element
 * @param {DOMRect | undefined} from
 * @param {DOMRect} to
 * @param {number} ms
 */
async function glide(element, from, to, ms) {
  if (!from?.width || !to.width) return;
  const [start, end] = [centre(from), centre(to)];
  if (Math.hypot(start.x - end.x, start.y - end.y) < 2) return;
  const zoom = zoomAt(element);
  const offset = `${(start.x - end.x) / zoom}px ${(start.y - end.y) / zoom}px`;
  /** @type {KeyframeAnimationOptions} */
  const timing = { duration: ms, easing: "ease-out", composite: "add" };
  glides.set(element, element.animate({ translate: [offset, "0 0"] }, timing));
  await pause(ms);
}

/**
 * How many pixels of the screen one of an element's own pixels takes.
 * @param {Element} element
 */
export function zoomAt(element) {
  const parent = element.parentElement;
  if (parent instanceof SVGGraphicsElement) return parent.getScreenCTM()?.a || 1;
  let zoom = 1;
  for (let above = parent; above; above = above.parentElement) {
    const { transform, scale } = getComputedStyle(above);
    const { a, b } = new DOMMatrix(transform);
    zoom *= Math.hypot(a, b) * (Number.parseFloat(scale) || 1);
  }
  return zoom || 1;
}
