/** Flights and pauses, at the player's speed. With reduced motion, only the pauses remain. */

import { h } from "./dom.js";
import { settings } from "./settings.js";

const SCALE = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
const EASING = "cubic-bezier(0.35, 0, 0.2, 1)";
const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} */
const unfinished = new Set();
let skipping = false;

/**
 * While skipping, whatever is under way ends at once and nothing new takes any time.
 * @param {boolean} on
 */
export function setSkipping(on) {
  skipping = on;
  if (on) for (const finish of [...unfinished]) finish();
}

/** Whether nobody is watching things move, so that there is no point in showing each step. */
export function isInstant() {
  return skipping || document.hidden || settings.speed === "instant";
}

/**
 * Wait for a time given at normal speed, unless skipped.
 * @param {number} ms
 * @returns {Promise<void>}
 */
export function pause(ms) {
  if (isInstant()) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      unfinished.delete(finish);
      resolve();
    };
    const timer = setTimeout(finish, ms * SCALE[settings.speed]);
    unfinished.add(finish);
  });
}

/**
 * Run keyframes on an element.
 * @param {Element | null | undefined} element
 * @param {Keyframe[]} keyframes
 * @param {number} ms
 * @param {number} [delay]
 */
export async function tween(element, keyframes, ms, delay = 0) {
  if (!element || isInstant() || reduced.matches) return;
  const scale = SCALE[settings.speed];
  const timing = { duration: ms * scale, delay: delay * scale, easing: EASING };
  const animation = element.animate(keyframes, { ...timing, fill: "both" });
  await pause(ms + delay);
  animation.cancel();
}

/**
 * Draw the eye to something that has changed.
 * @param {Element | null | undefined} element
 * @param {number} [size]
 */
export function pop(element, size = 1.25) {
  return tween(element, [{ scale: 1 }, { scale: size, offset: 0.4 }, { scale: 1 }], 420);
}

/**
 * Shake an element, to refuse a tap.
 * @param {Element | null | undefined} element
 */
export function shake(element) {
  const keyframes = [0, -4, 4, -2, 0].map((degrees) => ({ rotate: `${degrees}deg` }));
  return tween(element, keyframes, 320);
}

/**
 * Redraw, and let everything marked `data-fly="KEY"` travel from its old place to its new one.
 * `from` names the element that a newcomer sets out from, and `to` where a leaver disappears;
 * without them, they simply appear and vanish. What stays in one `data-home` only shifts along.
 * @param {Element} root
 * @param {() => void} redraw
 * @param {object} [how]
 * @param {number} [how.ms]
 * @param {number} [how.stagger] the time between one flight and the next
 * @param {(key: string) => Element | null | undefined} [how.from]
 * @param {(key: string) => Element | null | undefined} [how.to]
 */
export async function glide(root, redraw, { ms = 420, stagger = 35, from, to } = {}) {
  if (isInstant() || reduced.matches) {
    redraw();
    return pause(ms);
  }
  const before = places(root);
  redraw();
  const after = places(root);
  /** @type {Promise<void>[]} */
  const moves = [];
  let flights = 0;
  for (const [key, { element, box, home }] of after) {
    const was = before.get(key);
    const start = was?.box ?? within(from?.(key), box);
    if (!start) continue;
    const [across, down] = [start.x - box.x, start.y - box.y];
    const distance = Math.hypot(across, down);
    const resized = Math.abs(start.width - box.width) > 2;
    const stays = was && (home ? home === was.home : !resized && distance < box.height * 1.2);
    if (!stays) moves.push(fly(element, start, box, ms, stagger * flights++));
    else if (resized || distance > 1) {
      const shift = `translate(${across}px, ${down}px) scale(${start.width / box.width})`;
      const keyframes = [shift, "none"].map((transform) => ({ transform, transformOrigin: "0 0" }));
      moves.push(tween(element, keyframes, ms));
    }
  }
  for (const [key, { element, box }] of before) {
    const end = after.has(key) ? null : within(to?.(key), box);
    if (end) moves.push(fly(element, box, end, ms, stagger * flights++, true));
  }
  await Promise.all(moves);
}

/** @param {Element} root */
function places(root) {
  /** @type {Map<string, {element: HTMLElement, box: DOMRect, home: Element | null}>} */
  const found = new Map();
  for (const element of root.querySelectorAll("[data-fly]")) {
    const box = element.getBoundingClientRect();
    if (element instanceof HTMLElement && box.width) {
      found.set(element.dataset.fly ?? "", { element, box, home: element.closest("[data-home]") });
    }
  }
  return found;
}

/**
 * A box of the same shape as `like`, in the middle of an element and no taller than it.
 * @param {Element | null | undefined} element
 * @param {DOMRect} like
 */
function within(element, like) {
  const box = element?.getBoundingClientRect();
  if (!box?.height) return null;
  const height = Math.min(box.height, like.height);
  const width = (like.width * height) / like.height;
  const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2];
  return new DOMRect(x, y, width, height);
}

/**
 * A copy makes the journey above the page, where nothing can clip or cover it.
 * @param {HTMLElement} element
 * @param {DOMRect} start
 * @param {DOMRect} end
 * @param {number} ms
 * @param {number} delay
 * @param {boolean} [fades]
 */
async function fly(element, start, end, ms, delay, fades = false) {
  const width = Math.max(start.width, end.width);
  const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
  copy.removeAttribute("data-flying");
  const style = { "--card-w": `${width}px`, width: `${width}px` };
  const flight = h("div", { class: "flight", "aria-hidden": true, inert: true, style }, copy);
  const at = (/** @type {DOMRect} */ box) =>
    `translate(${box.x}px, ${box.y}px) scale(${box.width / width})`;
  (element.closest("dialog") ?? document.body).append(flight);
  element.toggleAttribute("data-flying", true);
  const path = [{ transform: at(start) }, { opacity: 1, offset: 0.8 }];
  await tween(flight, [...path, { transform: at(end), opacity: fades ? 0 : 1 }], ms, delay);
  element.removeAttribute("data-flying");
  flight.remove();
}
