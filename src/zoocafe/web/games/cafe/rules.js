/** The illustrated rules. Each picture is a worked example, drawn with the table's own pieces. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { ours, row, rulesOf } from "../../kit/rules.js";
import { splitCard, t } from "../../kit/words.js";
import { ANIMALS, CAFES, cafeCard, GAME, hiddenCard, residentCard, skillText } from "./cards.js";
import { verdictScene } from "./counter.js";
import { sumOf } from "./scores.js";
import { skillList } from "./sheets.js";
import { room, signboard } from "./shop.js";
import { tradeScene } from "./trade.js";

/** @import { Options } from "../../kit/types.js" */
/** @import { Skill, Skills } from "./scene.js" */
/** @typedef {(key: string) => string} Word */

/** The targets whose flip is pictured on a crocodile. The rest are pictured on a hedgehog. */
const HIGH_TARGETS = ["high", "highest", "even"];

/**
 * @param {HTMLElement} root
 * @param {Options} options
 */
export function rulesPage(root, options) {
  /** @type {Skill[]} */
  const inPlay = Object.values(options.skills).filter(Boolean);
  const flip = inPlay.find(({ effect }) => effect === "flip");
  const worded = wordings(options, inPlay);
  const { page, section, rulings, credits, word } = rulesOf(GAME, options, worded);
  const oneOfEach = ["sakura1", "seiryu2", "orange3", "sogen4", "angel5", "sakura6"];
  const skills = inPlay.length
    ? section("skills", skillTable(options.skills), flip && flipExample(word, flip))
    : section("no_skills");
  if (inPlay.length) skills.querySelector("h3")?.append(" ", ours(word("skills.ours")));
  root.replaceChildren(
    page(
      section("cards", row(oneOfEach.map(card), "cafe-six"), row(CAFES.map(signboard))),
      section("opening", openingExample(word)),
      section("trade", tradeExample(word, "accept"), tradeExample(word, "refuse")),
      section("room", roomExample(options.capacity)),
      section("bids", bidExample(word)),
      skills,
      section("score", ...scoreExample()),
      section(
        "table",
        row([
          example(word("example.seen"), hiddenCard("sogen5")),
          example(word("example.unseen"), hiddenCard(null)),
        ]),
      ),
      rulings("C"),
      credits(t("ui.credit.url", {}, GAME)),
    ),
  );
}

/**
 * The paragraphs and rulings that depend on the options.
 * @param {Options} options
 * @param {Skill[]} skills
 */
function wordings({ opening_counts_for }, skills) {
  const opening = opening_counts_for === "held" || "suit";
  const skilled = skills.length > 0;
  return {
    "opening.caption": opening,
    "bids.2": opening,
    "skills.2": skills.length < ANIMALS.length,
    "skills.4": skills.some(({ target }) => target === "lowest" || target === "highest"),
    "skills.5": skills.some(({ effect }) => effect === "add"),
    "score.1": skilled || "plain",
    "rulings.7": skilled,
    "rulings.8": opening,
    "rulings.10": skilled,
    "rulings.11": skilled,
    "rulings.12": skilled || "plain",
  };
}

/** @param {string} id */
function card(id) {
  return cafeCard(id, { still: true });
}

/**
 * @param {string} caption
 * @param {HTMLElement} picture
 */
function example(caption, picture) {
  return h("div", { class: "cafe-example" }, picture, caption);
}

/** @param {HTMLElement} scene */
function counter(scene) {
  return h("div", { class: "cafe-counter" }, h("div", { class: "cafe-cloth" }, scene));
}

/** @param {Word} word */
function company(word) {
  return { you: 0, names: ["", word("example.friend")] };
}

/** @param {Word} word */
function openingExample(word) {
  return row([
    example(word("example.takes_sakura"), card("sakura5")),
    example(word("example.beaten"), card("sakura3")),
    example(word("example.takes_meadow"), card("sogen2")),
  ]);
}

/**
 * @param {Word} word
 * @param {string} answer the partner's
 */
function tradeExample(word, answer) {
  const players = [{ holds: "sakura" }, { holds: "sogen" }];
  const gift = (/** @type {string} */ id) => ({ card: id, key: id });
  const trade = {
    active: 0,
    partner: 1,
    got: [gift("orange5"), gift(answer === "accept" ? "seiryu4" : "seiryu1")],
    answers: ["accept", answer].map((said) => ({ answer: said, shown: true })),
  };
  const scene = tradeScene({ players, active: [] }, trade, company(word));
  return example(word(`example.${answer}`), counter(scene));
}

/** @param {number} places */
function roomExample(places) {
  const cafe = { hidden: [{ card: "orange5", key: "orange5" }], residents: [], added: 0 };
  return h(
    "div",
    { class: "cafe-closer", "data-suit": "sakura" },
    room(cafe, { places, still: true }),
  );
}

/** @param {Word} word */
function bidExample(word) {
  const players = [
    { opening: "sakura5", bid: ["sakura2"] },
    { opening: "sogen2", bid: ["sakura6"] },
  ];
  const verdict = { type: "owner_settled", cafe: "sakura", owner: 0, reason: "highest" };
  const cafes = { sakura: { stakes: [7, 6] } };
  return counter(verdictScene({ cafes, players }, verdict, company(word)));
}

/** @param {Skills["data"]} data */
function skillTable(data) {
  const texts = Object.fromEntries(ANIMALS.map((animal) => [animal, skillText(data[animal])]));
  return skillList({ data, texts });
}

/**
 * @param {Word} word
 * @param {Skill} skill
 */
function flipExample(word, { target }) {
  const flipped = HIGH_TARGETS.includes(target)
    ? { card: "seiryu6", number: 1 }
    : { card: "seiryu1", number: 6 };
  const turning = [card(flipped.card), icon("arrow"), residentCard(flipped, true)];
  return example(word("example.flip"), row(turning));
}

/** No café is smaller than this player's own, and the Free Café has room for any number. */
function scoreExample() {
  const residents = (/** @type {string[]} */ ...cards) =>
    cards.map((card) => ({ card, number: splitCard(card).number }));
  return [
    sumOf("sakura", { residents: residents("orange5", "sogen4"), added: 0, value: 9 }),
    sumOf("seiryu", { residents: residents("sogen3", "orange2", "seiryu1"), added: 0, value: 6 }),
  ];
}
