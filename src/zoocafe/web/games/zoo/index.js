/** Zoo Stock in the browser. */

import { loadStyles } from "../../kit/dom.js";

export { zooCard as card } from "./cards.js";
export { lesson } from "./lesson.js";
export { rulesPage } from "./rules.js";
export { summary } from "./scores.js";
export { createTable } from "./table.js";

const STYLES = ["zoos", "pens", "ex", "trick", "layout", "shapes", "pages"];
await loadStyles(import.meta.url, ...STYLES.map((name) => `${name}.css`));
