/** The final arithmetic: each player's cafés, resident by resident. */

import { h } from "../../kit/dom.js";
import { animalOf, emblem, portrait, signed, ui } from "./cards.js";
import { skillPoints } from "./shop.js";

/** @import { View } from "../../kit/types.js" */
/** @import { Company } from "./cards.js" */
/** @import { Cafe, Resident } from "./scene.js" */

/**
 * @param {string} name
 * @param {Pick<Cafe, "residents" | "added" | "value">} cafe
 */
export function sumOf(name, { residents, added, value }) {
  const sorted = residents.toSorted((one, other) => other.number - one.number);
  const term = (/** @type {Resident} */ { card, number }) =>
    h("span", { class: "cafe-term" }, portrait(animalOf(card)), number);
  const numbers = sorted.map(({ number }) => number);
  const label = ui("sums.cafe", { cafe: name, numbers, added: signed(added), points: value });
  return h(
    "div",
    { class: "cafe-sum", "data-suit": name, role: "img", "aria-label": label },
    emblem(name),
    h(
      "span",
      { class: "cafe-terms" },
      sorted.length ? sorted.map(term) : ui("sums.empty"),
      skillPoints(added),
    ),
    h("b", null, value),
  );
}

/**
 * @param {View} view
 * @param {Company} [company]
 */
export function summary({ table, scores, winners }, company = {}) {
  /** @type {[string, Cafe][]} */
  const cafes = Object.entries(table.cafes);
  const line = (/** @type {number | null} */ seat) => {
    const sums = cafes.filter(([, { owner }]) => owner === seat).map((each) => sumOf(...each));
    if (seat === null && !sums.length) return null;
    const name = seat === null ? ui("owner.none") : ui("seat", { seat }, company);
    return h(
      "li",
      { class: seat !== null && seat === company.you && "you" },
      h("b", { class: "cafe-name" }, name),
      seat !== null && h("b", null, ui("points.short", { points: scores[seat] })),
      sums.length ? sums : h("p", { class: "muted" }, ui("owner.count", { count: 0 })),
    );
  };
  const won = (/** @type {number} */ seat) => Number(winners?.includes(seat));
  const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a] || won(b) - won(a));
  return h("ul", { class: "cafe-summary" }, [...ranked, null].map(line));
}
