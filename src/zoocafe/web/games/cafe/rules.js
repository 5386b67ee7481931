/** The illustrated rules. Each picture is a worked example, drawn with the table's own pieces. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { ours, rulesOf } from "../../kit/rules.js";
import { t } from "../../kit/words.js";
import { ANIMALS, cafeCard, GAME, hiddenCard, residentCard, signed } from "./cards.js";
import { verdictScene } from "./counter.js";
import { sumOf } from "./scores.js";
import { skillList } from "./sheets.js";
import { signboard } from "./shop.js";
import { tradeScene } from "./trade.js";

/** @import { Child } from "../../kit/dom.js" */
/** @import { Skill } from "./scene.js" */

const { page, section, rulings, credits, word } = rulesOf(GAME);
const CAFES = ["sakura", "seiryu", "orange", "sogen", "angel"];

/** @type {Skill[]} The standard skills, from the hedgehog's to the crocodile's. */
const STARTER = [
  { effect: "flip", target: "all", points: 0 },
  { effect: "add", target: "low", points: 2 },
  { effect: "add", target: "matching", points: 2 },
  { effect: "flip", target: "lowest", points: 0 },
  { effect: "add", target: "distinct", points: 1 },
  { effect: "remove", target: "lowest", points: 0 },
];

/** @param {HTMLElement} root */
export function rulesPage(root) {
  const oneOfEach = ["sakura1", "seiryu2", "orange3", "sogen4", "angel5", "sakura6"];
  const skills = section("skills", starterSkills());
  skills.querySelector("h3")?.append(" ", ours(word("skills.ours")));
  root.replaceChildren(
    page(
      section("cards", row(oneOfEach.map(card), "cafe-six"), row(CAFES.map(signboard))),
      section("opening", openingExample()),
      section("trade", tradeExample("accept"), tradeExample("refuse")),
      section("bids", bidExample()),
      skills,
      section("score", flipExample(), scoreExample()),
      section(
        "table",
        row([example("seen", hiddenCard("sogen5")), example("unseen", hiddenCard(null))]),
      ),
      rulings("C"),
      credits(t("ui.credit.url", {}, GAME)),
    ),
  );
}

/** @param {string} id */
function card(id) {
  return cafeCard(id, { still: true });
}

/**
 * @param {Child} things
 * @param {string} [className]
 */
function row(things, className) {
  return h("div", { class: ["rules-cards", className] }, things);
}

/**
 * @param {string} caption
 * @param {HTMLElement} picture
 */
function example(caption, picture) {
  return h("div", { class: "cafe-example" }, picture, word(`example.${caption}`));
}

/** @param {HTMLElement} scene */
function counter(scene) {
  return h("div", { class: "cafe-counter" }, h("div", { class: "cafe-cloth" }, scene));
}

function company() {
  return { you: 0, names: ["", word("example.friend")] };
}

function openingExample() {
  return row([
    example("takes_sakura", card("sakura5")),
    example("beaten", card("sakura3")),
    example("takes_meadow", card("sogen2")),
  ]);
}

/** @param {string} answer the partner's */
function tradeExample(answer) {
  const players = [{ holds: "sakura" }, { holds: "sogen" }];
  const gift = (/** @type {string} */ id) => ({ card: id, key: id });
  const trade = {
    active: 0,
    partner: 1,
    got: [gift("orange5"), gift(answer === "accept" ? "seiryu4" : "seiryu1")],
    answers: ["accept", answer].map((said) => ({ answer: said, shown: true })),
  };
  return example(answer, counter(tradeScene({ players, active: [] }, trade, company())));
}

function bidExample() {
  const players = [
    { opening: "sakura5", bid: ["sakura2"] },
    { opening: "sogen2", bid: ["sakura6"] },
  ];
  const verdict = { type: "owner_settled", cafe: "sakura", owner: 0, reason: "highest" };
  const cafes = { sakura: { stakes: [7, 6] } };
  return counter(verdictScene({ cafes, players }, verdict, company()));
}

function starterSkills() {
  const text = (/** @type {Skill} */ { effect, target, points }) => {
    return { key: `skill.${effect}`, values: { target, points: signed(points) }, game: GAME };
  };
  return skillList({
    data: Object.fromEntries(ANIMALS.map((animal, place) => [animal, STARTER[place]])),
    texts: Object.fromEntries(ANIMALS.map((animal, place) => [animal, text(STARTER[place])])),
  });
}

function flipExample() {
  const flipped = residentCard({ card: "seiryu1", number: 6 }, true);
  return row([card("seiryu1"), icon("arrow"), flipped]);
}

function scoreExample() {
  const residents = [
    { card: "seiryu1", number: 6 },
    { card: "orange5", number: 5 },
    { card: "sogen3", number: 3 },
  ];
  return sumOf("sakura", { residents, added: 2, value: 16 });
}
