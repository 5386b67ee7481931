/** The EX zone: what each species is worth, and the trump number that follows from it. */

import { spread } from "../../kit/card.js";
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { portrait, ui, zooCard } from "./cards.js";

/** @param {number | null} trump */
export function trumpMedal(trump) {
  const label = trump ? ui("trump.is", { trump }) : ui("trump.unknown");
  return h(
    "div",
    { class: ["zoo-trump", !trump && "unknown"], role: "img", "aria-label": label, title: label },
    h("b", null, trump ?? "?"),
    h("span", null, icon("star"), ui("trump")),
  );
}

/**
 * @param {Record<string, string[]>} ex
 * @param {number | null} trump
 * @param {boolean} [still]
 */
export function exZone(ex, trump, still) {
  const rows = Object.entries(ex).map(([species, cards]) => {
    const label = ui("ex.species", { species, count: cards.length });
    const props = {
      class: ["zoo-ex-species", !cards.length && "none", cards.length === trump && "most"],
      "data-suit": species,
      role: "img",
      "aria-label": label,
      title: label,
    };
    return h(
      "div",
      props,
      portrait(species),
      h("span", { class: "zoo-ex-name" }, ui("species", { species })),
      spread(cards.map((card) => zooCard(card, { still }))),
      h("b", { class: "zoo-ex-worth" }, cards.length),
    );
  });
  return [
    trumpMedal(trump),
    h("p", { class: "zoo-ex-title" }, h("b", null, ui("ex")), h("span", null, ui("ex.meaning"))),
    h("div", { class: "zoo-ex-list" }, rows),
  ];
}
