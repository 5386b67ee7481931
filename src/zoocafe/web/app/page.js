/** @import { Child } from "../kit/dom.js" */
import { picture } from "../kit/card.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { languageButton, settingsButton } from "./preferences.js";

/**
 * A page that scrolls, under the site's own bar.
 * @param {string} className
 * @param {Child[]} children
 */
export function page(className, ...children) {
  const props = { class: "brand", href: "#/", "aria-label": `zoocafe: ${t("ui.home")}` };
  const brand = h("a", props, picture("logo"), h("span", null, "zoo", h("b", null, "cafe")));
  return [
    h("header", { class: "page-bar" }, brand, languageButton(), settingsButton()),
    h("main", { class: ["page", className] }, ...children),
  ];
}

/** @param {string} game */
export function titleOf(game) {
  return t("title", {}, game);
}

/** @param {string} game */
export function coverOf(game) {
  return picture(`${game}/cover`, "cover-art");
}
