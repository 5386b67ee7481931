/** Line icons on a 24 by 24 grid, drawn in the colour of the text around them. */

import { svg } from "./dom.js";

const PATHS = {
  arrow: "M4 12h15M13 6l6 6-6 6",
  check: "M5 13l4.5 4.5L19 7",
  close: "M6 6l12 12M18 6L6 18",
  crown: "M5 18L3.5 7.5l5 4L12 5l3.5 6.5 5-4L19 18z",
  eye: "M2.5 12Q6 5.5 12 5.5t9.5 6.5Q18 18.5 12 18.5T2.5 12zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  history: "M4.5 9A8 8 0 114 13M4 4v5h5M12 8v4.5l3 2",
  lock: "M7 11h10a2 2 0 012 2v6a2 2 0 01-2 2H7a2 2 0 01-2-2v-6a2 2 0 012-2zM8 11V7.5a4 4 0 018 0V11M12 15v2",
  star: "M12 3l2.8 5.8 6.2.9-4.5 4.4 1.1 6.3-5.6-3-5.6 3 1.1-6.3L3 9.7l6.2-.9z",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
};

/** @param {keyof typeof PATHS} name */
export function icon(name) {
  return drawIcon(PATHS[name], name);
}

/**
 * An icon that only one screen needs.
 * @param {string} path SVG path data
 * @param {string} [name]
 */
export function drawIcon(path, name) {
  const props = { class: "icon", "data-icon": name, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", props, svg("path", { d: path }));
}
