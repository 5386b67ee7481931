/** The control for an option that lists different pairs, such as the animals that quarrel. */

import { picture } from "../../kit/card.js";
import { h, refresh } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { sentence, t } from "../../kit/words.js";
import { field, same } from "../forms.js";
import { button } from "../widgets.js";
import { reading, wordsFor } from "./options.js";

/**
 * Each thing that can be paired has a picture under its own name in the game's art.
 * @param {string} game
 * @param {string} name
 * @param {any} schema
 * @param {(pairs: string[][]) => unknown} change
 * @returns {(pairs: string[][]) => HTMLElement} brings the control up to date, and gives it
 */
export function pairsField(game, name, schema, change) {
  const words = wordsFor(game, `ui.option.${name}`);
  /** @type {string[][]} */
  let pairs = [];
  /** @type {string[]} */
  const things = schema.items.prefixItems[0].enum;
  const menus = [1, 2].map((number) => {
    const option = (/** @type {string} */ value) =>
      h("option", { value }, sentence({ key: `${words.key}.one`, values: { value }, game }));
    const label = t(`${words.key}.which`, { number }, game);
    const select = h("select", { "aria-label": label, onchange: () => explain("") });
    select.append(...things.map(option));
    select.selectedIndex = number - 1;
    return select;
  });
  const list = h("ul", { class: "chips" });
  const trouble = h("small", { class: "caveat", role: "alert" });

  /** @param {string} why */
  function explain(why) {
    trouble.textContent = why;
  }

  function add() {
    const pair = menus.map(({ value }) => value);
    const listed = pairs.some((each) => same(each.toSorted(), pair.toSorted()));
    if (listed) return explain(t("ui.pairs.twice", { pair: reading(game, name, [pair]) }));
    if (pairs.length < schema.maxItems) return change([...pairs, pair]);
    return explain(t("ui.pairs.most", { most: schema.maxItems }));
  }

  /** @param {string[]} pair */
  function chip(pair) {
    const reads = reading(game, name, [pair]);
    const remove = () => {
      adder.focus({ preventScroll: true });
      return change(pairs.filter((each) => !same(each, pair)));
    };
    const label = t("ui.pairs.remove", { pair: reads });
    return h(
      "li",
      { class: "chip" },
      pair.map((thing) => picture(`${game}/${thing}`)),
      reads,
      button(icon("close"), remove, { look: "quiet round small", "aria-label": label }),
    );
  }

  const adder = button(t("ui.pairs.add"), add, { look: "small" });
  const element = field(
    words,
    h("div", { class: "pairs" }, h("div", null, menus, adder), trouble, list),
  );
  return (value) => {
    if (!same(value, pairs)) explain("");
    pairs = value;
    refresh(list, pairs, () => pairs.map(chip));
    return element;
  };
}
