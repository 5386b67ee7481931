/** Zoo Stock in the browser. */

import { artUrl } from "../../kit/card.js";
import { loadStyles } from "../../kit/dom.js";

export { lesson } from "./lesson.js";
export { rulesPage } from "./rules.js";
export { summary } from "./scores.js";
export { createTable } from "./table.js";

export const art = { cover: artUrl("zoo/cover") };

const STYLES = ["zoos.css", "ex.css", "trick.css", "layout.css", "shapes.css", "pages.css"];
await loadStyles(import.meta.url, ...STYLES);
