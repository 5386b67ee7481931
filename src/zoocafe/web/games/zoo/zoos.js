/** A zoo's enclosures, and the cards waiting at its gate. */

import { cardBack, spread } from "../../kit/card.js";
import { h } from "../../kit/dom.js";
import { drawIcon, icon } from "../../kit/icons.js";
import { GAME, ui, zooCard } from "./cards.js";

/** @import { Column, Zoo } from "./scene.js" */

const WAY_OUT = "M20 12H6M11 6l-6 6 6 6";

/**
 * @typedef {object} Setting
 * @property {number} [seat] whose zoo it is on the table; without it, a picture whose cards never fly
 * @property {(species: string) => void} [onPick] makes each column a button
 */

/**
 * @param {Zoo} zoo
 * @param {number} enclosures
 * @param {Setting} [setting]
 */
export function pens(zoo, enclosures, setting = {}) {
  const spare = enclosures - zoo.columns.length;
  const empty = () => h("div", { class: "zoo-pen empty" });
  return h(
    "div",
    { class: ["zoo-pens", spare < 0 && "over-full"] },
    zoo.columns.map((column) =>
      pen(column, spare <= 0 && column.species === zoo.next_out, setting),
    ),
    Array.from({ length: Math.max(0, spare) }, empty),
  );
}

/**
 * @param {Column} column
 * @param {boolean} nextOut
 * @param {Setting} setting
 */
function pen({ species, cards, locked, worth, points }, nextOut, { seat, onPick }) {
  const still = seat === undefined;
  const count = cards.length;
  const label = [
    ui("pen.cards", { species, count }),
    points !== null && ui("points.long", { points }),
    locked && ui("pen.locked"),
    nextOut && ui("pen.next_out"),
  ];
  const props = {
    class: ["zoo-pen", locked && "locked", nextOut && "next-out"],
    "data-suit": species,
    "aria-label": label.filter(Boolean).join(ui("comma")),
    title: label.filter(Boolean).join(ui("comma")),
  };
  const inside = [
    spread(
      cards.map((card) => zooCard(card, { still })),
      "zoo-pile",
    ),
    h("span", { class: "zoo-count" }, count),
    locked && !still && h("span", { class: "zoo-face-down" }, cardBack(GAME, `lock ${seat}`)),
    locked && h("span", { class: "zoo-flag lock" }, icon("lock")),
    nextOut && h("span", { class: "zoo-flag out" }, drawIcon(WAY_OUT)),
    h(
      "span",
      { class: "zoo-pen-sum" },
      points !== null && [
        h("span", { class: "zoo-pen-working" }, `${count}×${worth} =`),
        h("b", null, ui("points.short", { points })),
      ],
    ),
  ];
  if (!onPick) return h("div", { ...props, role: "img" }, inside);
  const choice = { "data-key": `lock ${species}`, "aria-pressed": locked };
  return h("button", { ...props, ...choice, onclick: () => onPick(species) }, inside);
}

/**
 * Cards on the move, in a tray.
 * @param {string[]} cards
 * @param {string} caption
 */
export function tray(cards, caption) {
  return h(
    "div",
    { class: "zoo-tray" },
    spread(cards.map((card) => zooCard(card))),
    h("span", { class: "zoo-tray-caption" }, caption),
  );
}
