/** The illustrated rules. Each picture is a worked example, drawn with the table's own pieces. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { row, rulesOf } from "../../kit/rules.js";
import { t } from "../../kit/words.js";
import { GAME, ui, zooCard } from "./cards.js";
import { exZone } from "./ex.js";
import { term } from "./scores.js";
import { playedCard } from "./trick.js";
import { pens } from "./zoos.js";

const { page, section, rulings, credits, word } = rulesOf(GAME);

/** @param {HTMLElement} root */
export function rulesPage(root) {
  const oneOfEach = ["tapir1", "panda2", "hippo3", "redpanda4", "bear5", "elephant6"];
  root.replaceChildren(
    page(
      section(
        "cards",
        row(
          oneOfEach.map((card) => zooCard(card, { still: true })),
          "zoo-six",
        ),
      ),
      section("discard", exExample()),
      section("trick", trickExample()),
      section("zoo", zoo("you", { panda: [2, 7, 9], bear: [4], hippo: [1, 8] })),
      section("migration", migrationExample()),
      section("lock", zoo("you", { panda: [2, 7, 9], bear: [4], hippo: [1, 8] }, "panda")),
      section("score", scoreExample()),
      section("table"),
      rulings("Z"),
      credits(t("ui.credit.url", {}, GAME)),
    ),
  );
}

/**
 * @param {Record<string, number[]>} numbers by species
 * @returns {[string, string[]][]}
 */
function cardsOf(numbers) {
  return Object.entries(numbers).map(([species, all]) => [species, all.map((n) => species + n)]);
}

function exExample() {
  const ex = {
    tapir: [2],
    panda: [1, 5, 6],
    hippo: [4, 7],
    redpanda: [],
    bear: [1, 2],
    elephant: [8],
  };
  return h("div", { class: "zoo-ex" }, exZone(Object.fromEntries(cardsOf(ex)), 3, true));
}

function trickExample() {
  const cards = ["bear5", "bear9", "bear3", "tapir3"];
  return row(
    cards.map((card, seat) =>
      playedCard({ seat, card }, { trump: 3, winning: seat === 3, still: true }),
    ),
  );
}

/**
 * @param {string} caption
 * @param {Record<string, number[]>} numbers
 * @param {string} [locked]
 */
function zoo(caption, numbers, locked) {
  const columns = cardsOf(numbers).map(([species, cards]) => {
    return { species, cards, locked: species === locked, worth: null, points: null };
  });
  const nextOut = columns[locked ? 1 : 0].species;
  return h(
    "div",
    { class: "zoo-zoo zoo-example" },
    h("div", { class: "zoo-head" }, word(`example.${caption}`)),
    h("div", { class: "zoo-body" }, pens({ columns, points: 0, next_out: nextOut }, 3)),
  );
}

function migrationExample() {
  const travel = (/** @type {string} */ key, /** @type {string[]} */ ...cards) =>
    h(
      "div",
      { class: "zoo-travel" },
      icon("arrow"),
      cards.map((card) => zooCard(card, { still: true })),
      h("span", null, word(`example.${key}`)),
    );
  return h(
    "div",
    { class: "zoo-journey" },
    travel("won", "tapir3", "tapir6", "tapir8"),
    zoo("winner", { bear: [4], hippo: [1, 8], tapir: [3, 6, 8] }),
    travel("pushed", "panda2", "panda7"),
    zoo("neighbour", { redpanda: [5, 6], bear: [7], panda: [2, 7] }),
    travel("onward", "elephant4"),
    zoo("last", { tapir: [1, 4], redpanda: [2], elephant: [4] }),
    travel("extinct", "hippo2", "hippo5"),
    h("div", { class: "zoo-journey-end" }, ui("ex")),
  );
}

function scoreExample() {
  return row([
    term({ species: "panda", count: 4, worth: 5, points: 20 }),
    term({ species: "hippo", count: 2, worth: 3, points: 6 }),
    term({ species: "bear", count: 6, worth: 0, points: 0 }),
    h("b", null, `= ${ui("points.long", { points: 26 })}`),
  ]);
}
