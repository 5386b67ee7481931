/** The illustrated rules. Each picture is a worked example, drawn with the table's own pieces. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { row, rulesOf } from "../../kit/rules.js";
import { t } from "../../kit/words.js";
import { GAME, speciesOf, ui, zooCard } from "./cards.js";
import { exZone } from "./ex.js";
import { term } from "./scores.js";
import { playedCard } from "./trick.js";
import { pens } from "./zoos.js";

/** @import { Options } from "../../kit/types.js" */
/** @typedef {[species: string, numbers: number[]]} Pile */
/** @typedef {{word: (key: string) => string, enclosures: number}} Setting */

/** A card from each of four players, for each discard. Pandas stay ahead, so they set the trump. */
const DISCARDS = [
  ["panda1", "panda5", "hippo4", "tapir2"],
  ["panda6", "bear1", "hippo7", "elephant8"],
  ["panda9", "bear2", "redpanda3", "tapir7"],
  ["panda10", "bear6", "hippo9", "elephant1"],
];
const SPECIES = ["tapir", "panda", "hippo", "redpanda", "bear", "elephant"];

/**
 * The largest zoo, oldest column first. A table with fewer enclosures is shown fewer columns.
 * @type {Pile[]}
 */
const FULL_ZOO = [
  ["panda", [2, 7, 8]],
  ["bear", [4]],
  ["hippo", [1, 8]],
  ["redpanda", [3]],
];

/**
 * @param {HTMLElement} root
 * @param {Options} options
 */
export function rulesPage(root, options) {
  const { discards, enclosures, lock } = options;
  const discarded = DISCARDS.slice(0, discards).flat();
  const ex = Object.fromEntries(
    SPECIES.map((species) => [species, discarded.filter((card) => speciesOf(card) === species)]),
  );
  const trump = ex.panda.length;
  const values = { ...options, trump };
  const { page, section, rulings, credits, word } = rulesOf(GAME, values, wordings(options));
  const setting = { word, enclosures };
  const oneOfEach = SPECIES.map((species, place) => picture(species + (place + 1)));
  root.replaceChildren(
    page(
      section("cards", row(oneOfEach, "zoo-six")),
      section("discard", h("div", { class: "zoo-ex" }, exZone(ex, trump, true))),
      section("trick", trickExample()),
      section("zoo", zoo(setting, "you", FULL_ZOO.slice(0, enclosures))),
      section("migration", migrationExample(setting)),
      lock
        ? section("lock", zoo(setting, "you", FULL_ZOO.slice(0, enclosures), "panda"))
        : section("no_lock"),
      section("score", scoreExample(enclosures)),
      section("table"),
      rulings("Z"),
      credits(t("ui.credit.url", {}, GAME)),
    ),
  );
}

/**
 * The paragraphs and rulings that depend on the options.
 * @param {Options} options
 */
function wordings({ rounds, tiebreak, lock }) {
  const extraRound = tiebreak === "extra-round";
  const laterRounds = rounds > 1 || extraRound;
  return {
    "score.2": rounds > 1 || "single",
    "score.3": !extraRound || "extra",
    ...Object.fromEntries([2, 3, 4, 5, 6].map((number) => [`rulings.${number}`, lock])),
    "rulings.7": laterRounds,
    "rulings.8": laterRounds,
    "rulings.9": extraRound,
  };
}

/** @param {string} card */
function picture(card) {
  return zooCard(card, { still: true });
}

function trickExample() {
  const cards = ["bear5", "bear9", "bear3", "tapir3"];
  return row(
    cards.map((card) => playedCard(card, { trump: 3, winning: card === "tapir3", still: true })),
  );
}

/**
 * @param {Setting} setting
 * @param {string} caption
 * @param {Pile[]} piles
 * @param {string} [locked]
 */
function zoo({ word, enclosures }, caption, piles, locked) {
  const columns = piles.map(([species, numbers]) => {
    const cards = numbers.map((number) => species + number);
    return { species, cards, locked: species === locked, worth: null, points: null };
  });
  const nextOut = columns[locked ? 1 : 0].species;
  return h(
    "div",
    { class: "zoo-zoo zoo-example" },
    h("div", { class: "zoo-head" }, word(`example.${caption}`)),
    h("div", { class: "zoo-body" }, pens({ columns, points: 0, next_out: nextOut }, enclosures)),
  );
}

/** @param {Setting} setting */
function migrationExample(setting) {
  const travel = (/** @type {string} */ key, /** @type {string[]} */ ...cards) =>
    h(
      "div",
      { class: "zoo-travel" },
      icon("arrow"),
      cards.map(picture),
      h("span", null, setting.word(`example.${key}`)),
    );
  /** @type {(caption: string, staying: Record<string, number[]>, arrived: Pile) => HTMLElement} */
  const settled = (caption, staying, arrived) =>
    zoo(setting, caption, [...Object.entries(staying).slice(0, setting.enclosures - 1), arrived]);
  return h(
    "div",
    { class: "zoo-journey" },
    travel("won", "tapir3", "tapir6", "tapir8"),
    settled("winner", { bear: [4], hippo: [1, 8], redpanda: [3] }, ["tapir", [3, 6, 8]]),
    travel("pushed", "panda2", "panda7"),
    settled("neighbour", { redpanda: [5, 6], bear: [7], tapir: [7] }, ["panda", [2, 7]]),
    travel("onward", "elephant4"),
    settled("last", { tapir: [1, 4], redpanda: [2], bear: [1] }, ["elephant", [4]]),
    travel("extinct", "hippo2", "hippo5"),
    h("div", { class: "zoo-journey-end" }, ui("ex")),
  );
}

/** @param {number} enclosures */
function scoreExample(enclosures) {
  const columns = [
    { species: "panda", count: 4, worth: 5, points: 20 },
    { species: "bear", count: 6, worth: 0, points: 0 },
    { species: "hippo", count: 2, worth: 3, points: 6 },
    { species: "tapir", count: 1, worth: 4, points: 4 },
  ].slice(0, enclosures);
  const points = columns.reduce((sum, column) => sum + column.points, 0);
  return row([...columns.map(term), h("b", null, `= ${ui("points.long", { points })}`)]);
}
