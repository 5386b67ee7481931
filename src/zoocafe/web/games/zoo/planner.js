/** Ordering new columns: the whole zoo as a line, with what would stay and what would leave. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { portrait, speciesOf, ui } from "./cards.js";

/** @import { Zoo } from "./scene.js" */
/**
 * @typedef {object} HousePreview
 * @property {Zoo} zoo
 * @property {string[]} leaving
 * @property {number} leaving_points
 * @property {number | null} to
 * @property {number} trump
 */

/**
 * @param {Zoo} zoo as it is now
 * @param {string[]} order the new species
 * @param {HousePreview} preview
 * @param {(place: number) => void} onSwap exchanges a new species with the one before it
 */
export function planner(zoo, order, preview, onSwap) {
  const old = zoo.columns.map(({ species }) => h("li", null, tile(species, preview, false)));
  const fresh = order.map((species, place) => {
    const swap = {
      class: "button gold round zoo-swap",
      "data-key": `swap ${place}`,
      "aria-label": ui("house.swap", { left: order[place - 1] ?? species, right: species }),
      onclick: () => onSwap(place),
    };
    const picture = tile(species, preview, true);
    picture.addEventListener("click", () => onSwap(Math.max(1, place)));
    return h("li", null, place > 0 && h("button", swap, icon("swap")), picture);
  });
  return h("ol", { class: "zoo-planner", "aria-label": ui("house.line") }, old, fresh);
}

/**
 * @param {string} species
 * @param {HousePreview} preview
 * @param {boolean} fresh
 */
function tile(species, { zoo, leaving }, fresh) {
  const kept = zoo.columns.find((column) => column.species === species);
  const count = (kept?.cards ?? leaving.filter((card) => speciesOf(card) === species)).length;
  const fate = kept ? ui("points.short", { points: kept.points }) : ui("house.leaves");
  const props = {
    class: ["zoo-tile", fresh && "fresh", !kept && "leaving"],
    "data-suit": species,
    "data-fly": `tile ${species}`,
    role: "img",
    "aria-label": ui("pen.cards", { species, count }) + ui("comma") + fate,
  };
  return h(
    "div",
    props,
    h("span", { class: "zoo-tile-head" }, kept?.locked && icon("lock"), `×${count}`),
    portrait(species),
    h("span", { class: "zoo-tile-fate" }, fate),
  );
}
