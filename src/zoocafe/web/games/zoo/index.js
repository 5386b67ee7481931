/** Zoo Stock in the browser. */

import { loadStyles } from "../../kit/dom.js";

export { zooCard as card } from "./cards.js";
export { lesson } from "./lesson.js";
export { rulesPage } from "./rules.js";
export { summary } from "./scores.js";
export { createTable } from "./table.js";

/** @type {import("../../kit/types.js").GameModule["places"]} */
export const places = {
  zoo: (seat) => `.zoo-zoo[data-seat="${seat}"]`,
  column: (seat, species) => `${places.zoo(seat)} .zoo-pen[data-suit=${species}]`,
  ex: (species) => `.zoo-ex-species[data-suit=${species}]`,
  trump: () => ".zoo-ex .zoo-trump",
};

const STYLES = ["zoos", "pens", "ex", "trick", "layout", "shapes", "pages"];
await loadStyles(import.meta.url, ...STYLES.map((name) => `${name}.css`));
