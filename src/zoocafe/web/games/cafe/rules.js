/** The illustrated rules. Each picture is a worked example, drawn with the table's own pieces. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { ours, row, rulesOf } from "../../kit/rules.js";
import { t } from "../../kit/words.js";
import { ANIMALS, CAFES, cafeCard, GAME, hiddenCard, residentCard, skillText } from "./cards.js";
import { verdictScene } from "./counter.js";
import { sumOf } from "./scores.js";
import { skillList } from "./sheets.js";
import { signboard } from "./shop.js";
import { tradeScene } from "./trade.js";

/** @import { Skills } from "./scene.js" */

const { page, section, rulings, credits, word } = rulesOf(GAME);

/**
 * @param {HTMLElement} root
 * @param {Record<string, any>} options
 */
export function rulesPage(root, options) {
  const oneOfEach = ["sakura1", "seiryu2", "orange3", "sogen4", "angel5", "sakura6"];
  const skills = section("skills", skillTable(options.skills));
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

/** @param {Skills["data"]} data */
function skillTable(data) {
  const texts = Object.fromEntries(ANIMALS.map((animal) => [animal, skillText(data[animal])]));
  return skillList({ data, texts });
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
