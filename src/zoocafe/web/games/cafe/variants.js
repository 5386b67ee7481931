/** The variants that a table plays by, in a word and in a sentence. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { say } from "../../kit/words.js";
import { portrait, said, spark, ui } from "./cards.js";

/** @import { Options } from "../../kit/types.js" */

/**
 * The variants in force, in the order that a game meets them. rules/texts.py words them alike.
 * @param {Options} options in full or not, but with `quarrel_points`
 */
export function variantsOf(options) {
  const { opening, bidding, residents, accept_bonus, refuse_bonus, quarrel_points } = options;
  const { bid_cards = "any", quarrels = [], free_capacity = "unlimited" } = options;
  const wordings = {
    opening: opening === "in-turn" && "opening.in-turn",
    residents: residents === "face-up" && "residents.face-up",
    accept_bonus: accept_bonus > 0 && "accept_bonus",
    refuse_bonus: refuse_bonus > 0 && "refuse_bonus",
    free_capacity:
      free_capacity === 0 ? "free_capacity.closed" : free_capacity > 0 && "free_capacity",
    bidding: bidding === "in-turn" && bid_cards !== "none" && "bidding.in-turn",
    bid_cards: bid_cards !== "any" && `bid_cards.${bid_cards}`,
    quarrels: quarrels.length > 0 && "quarrels",
  };
  const pairs = quarrels.map((/** @type {string[]} */ [one, other]) =>
    said("variant.pair", { one, other }),
  );
  return Object.entries(wordings)
    .filter(([, key]) => key)
    .map(([name, key]) => {
      const values = { value: options[name], points: quarrel_points, pairs };
      return { name, tag: ui(`variant.${key}`, values), text: say(said(`variant.${key}`, values)) };
    });
}

/** @param {string[][]} quarrels */
export function foes(quarrels) {
  const pair = (/** @type {string[]} */ [one, other]) =>
    h("span", { class: "cafe-foes" }, portrait(one), spark(), portrait(other));
  return h("div", { class: "cafe-pairs" }, quarrels.map(pair));
}

/** @param {Options} options */
export function variantList(options) {
  const items = variantsOf(options).map(({ name, tag, text }) =>
    h(
      "li",
      { "data-variant": name },
      h("b", { class: "chip gold" }, tag),
      h("p", null, text),
      name === "quarrels" && foes(options.quarrels),
    ),
  );
  return h("ul", { class: "cafe-variants" }, items);
}

/**
 * A line across the top of the table, for as many variants as fit. It opens them all.
 * @param {Options} options
 * @param {() => void} onclick
 */
export function variantStrip(options, onclick) {
  const tags = variantsOf(options).map(({ tag }) => h("span", null, tag));
  if (!tags.length) return null;
  return h(
    "button",
    { class: "cafe-strip", "aria-haspopup": "dialog", onclick },
    h("b", null, ui("variants.count", { count: tags.length })),
    h("span", { class: "cafe-strip-tags" }, tags),
    icon("arrow"),
  );
}
