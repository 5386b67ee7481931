/** The Animal Café in the browser. */

import { loadStyles } from "../../kit/dom.js";

export { cafeCard as card } from "./cards.js";
export { lesson } from "./lesson.js";
export { rulesPage } from "./rules.js";
export { recalled } from "./scene.js";
export { summary } from "./scores.js";
export { createTable } from "./table.js";

/** @type {import("../../kit/types.js").GameModule["places"]} */
export const places = { cafe: (cafe) => `.cafe-shop[data-cafe=${cafe}]` };

const STYLES = [
  "suits.css",
  "cards.css",
  "shop.css",
  "stakes.css",
  "counter.css",
  "trade.css",
  "variants.css",
  "pages.css",
  "layout.css",
  "wide.css",
];
await loadStyles(import.meta.url, ...STYLES);
