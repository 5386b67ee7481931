/** Questions that must be seen and answered, even while a sheet has made the page inert. */

import { h } from "../kit/dom.js";
import { onSheets, topSheet } from "../kit/sheet.js";

/**
 * Keep an element in the front sheet while any is open.
 * @param {HTMLElement} element
 * @param {AbortSignal} [signal]
 * @returns {HTMLElement} where it is the rest of the time, for the caller to put in the page
 */
export function floating(element, signal) {
  const home = h("div");
  element.classList.add("floating");
  const place = () => {
    const parent = topSheet() ?? home;
    if (element.parentNode !== parent) parent.append(element);
  };
  onSheets(place, signal);
  signal?.addEventListener("abort", () => element.remove());
  place();
  return home;
}
