/** A rating's stars, to read and to choose. */

import { h, loadStyles } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";

await loadStyles(import.meta.url, "ratings.css");

const SCALE = [1, 2, 3, 4, 5];

/** @param {number} stars */
export function starsOf(stars) {
  const each = SCALE.map((n) => h("span", { class: n <= stars && "lit" }, icon("star")));
  const label = t("ui.rating.stars", { n: stars });
  return h("span", { class: "stars", role: "img", "aria-label": label }, each);
}

/**
 * @param {string} name unique in its form
 * @param {number} stars 0 for none yet
 * @param {(stars: number) => void} change
 */
export function starChoice(name, stars, change) {
  const radios = SCALE.map((n) => {
    const label = t("ui.rating.stars", { n });
    const props = { type: "radio", name, checked: n === stars, "aria-label": label };
    return h("label", null, h("input", { ...props, onchange: () => change(n) }), icon("star"));
  });
  const props = { class: "stars", role: "radiogroup", "aria-label": t("ui.rating.question") };
  return h("div", props, radios);
}

/**
 * @param {import("../../wire.js").Rating} rating
 * @param {import("../../kit/dom.js").Child[]} more
 */
export function ratingItem({ seat, name, stars, note }, ...more) {
  const who = h("bdi", null, name || t("ui.seat.n", { number: seat + 1 }));
  const said = note && h("p", { dir: "auto" }, note);
  return h("li", { class: "rating" }, h("div", null, starsOf(stars), who), said, ...more);
}
