/** @import { Child } from "../kit/dom.js" */
import { picture } from "../kit/card.js";
import { h } from "../kit/dom.js";
import { t } from "../kit/words.js";
import { catalogue } from "./catalogue.js";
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

/**
 * A link to `#/ROUTE/GAME` for each game.
 * @param {string} route
 * @param {string} current
 */
export function gameTabs(route, current) {
  const tabs = Object.keys(catalogue.games).map((game) => {
    const props = { href: `#/${route}/${game}`, "aria-current": game === current ? "page" : null };
    return h("a", props, titleOf(game));
  });
  return h("nav", { class: "game-tabs", "aria-label": t("ui.games") }, tabs);
}

/** @param {string} game */
export function titleOf(game) {
  return t("title", {}, game);
}

/** @param {string} game */
export function coverOf(game) {
  return picture(`${game}/cover`, "cover-art");
}
