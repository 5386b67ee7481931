/** The illustrated rules. Each picture is a worked example, drawn with the table's own pieces. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { ours, row, rulesOf } from "../../kit/rules.js";
import { splitCard, t } from "../../kit/words.js";
import {
  ANIMALS,
  CAFES,
  cafeCard,
  GAME,
  hiddenCard,
  isRival,
  residentCard,
  skillText,
  stepsOf,
} from "./cards.js";
import { quarrelScene, verdictScene } from "./counter/counter.js";
import { tradeScene } from "./counter/trade.js";
import { sumOf } from "./scores.js";
import { skillList } from "./sheets.js";
import { room, signboard } from "./shop.js";
import { foes, variantList, variantsOf } from "./variants.js";

/** @import { Options } from "../../kit/types.js" */
/** @import { Skill, Skills, Step } from "./scene.js" */
/** @typedef {(key: string) => string} Word */

/** The targets whose flip is pictured on a crocodile. The rest get their animal, or a hedgehog. */
const HIGH_TARGETS = ["high", "highest", "even"];

/** The targets that pick one of several residents with the same number. */
const PICKING = ["lowest", "highest", "distinct"];

/** The paragraphs that a variant rewrites or adds, and so that are marked while it is in force. */
const REWRITTEN = {
  opening: "opening.1",
  residents: "trade.3",
  accept_bonus: "trade.5",
  refuse_bonus: "trade.6",
  free_capacity: "room.2",
  bid_cards: "bids.1",
  bidding: "bids.2",
  quarrels: "quarrels.1",
};

/**
 * @param {HTMLElement} root
 * @param {Options} options in full
 */
export function rulesPage(root, options) {
  /** @type {Skill[]} */
  const inPlay = Object.values(options.skills).filter(Boolean);
  const flip = inPlay.flatMap(stepsOf).find(({ effect }) => effect === "flip");
  const variants = variantsOf(options).map(({ name }) => name);
  const rewritten = Object.entries(REWRITTEN).filter(([name]) => variants.includes(name));
  const marks = Object.fromEntries(
    rewritten.map(([, key]) => [key, t("ui.rules.variant", {}, GAME)]),
  );
  const worded = wordings(options, variants, inPlay);
  const { page, section, rulings, credits, word } = rulesOf(GAME, options, worded, marks);
  const oneOfEach = ["sakura1", "seiryu2", "orange3", "sogen4", "angel5", "sakura6"];
  const skills = inPlay.length
    ? section("skills", skillTable(options.skills), flip && flipExample(word, flip))
    : section("no_skills");
  if (inPlay.length) skills.querySelector("h3")?.append(" ", ours(word("skills.ours")));
  // The pictured score would be wrong under these.
  const upsets = ["accept_bonus", "quarrels", "free_capacity"].some((name) =>
    variants.includes(name),
  );
  const plainSums = !upsets && options.bid_cards !== "none";
  root.replaceChildren(
    page(
      variants.length > 0 && section("variants", variantList(options)),
      section("cards", row(oneOfEach.map(card), "cafe-six"), row(CAFES.map(signboard))),
      section("opening", openingExample(word)),
      section(
        "trade",
        ...["accept", "refuse"].map((answer) => tradeExample(word, answer, options)),
      ),
      section("room", roomExample(options)),
      options.bid_cards === "none" ? section("bids") : section("bids", bidExample(word)),
      skills,
      variants.includes("quarrels") && section("quarrels", ...quarrelExample(options)),
      section("score", ...(plainSums ? scoreExample() : [])),
      options.residents === "face-up" ? section("table") : section("table", seenExample(word)),
      rulings("C", { V: "variant_rulings" }),
      credits(t("ui.credit.url", {}, GAME)),
    ),
  );
}

/**
 * The paragraphs and rulings that depend on the options.
 * @param {Options} options
 * @param {string[]} variants the names of those in force
 * @param {Skill[]} skills
 */
function wordings(options, variants, skills) {
  const has = (/** @type {string} */ name) => variants.includes(name);
  const steps = skills.flatMap(stepsOf);
  const aims = (/** @type {string[]} */ targets) =>
    steps.some(({ target }) => targets.includes(target));
  const opening = options.opening_counts_for === "held" || "suit";
  const [skilled, rivals] = [skills.length > 0, skills.some(isRival)];
  const bids = options.bid_cards !== "none";
  const byCard = aims(["own-suit", "other-suit", ...ANIMALS]);
  const doubles = steps.some(({ effect }) => effect === "double");
  const twoSteps = steps.length > skills.length;
  const limit = options.free_capacity === 0 ? "closed" : "limited";
  const faceUp = !has("residents") || "face-up";
  return {
    intro: bids || "no_bids",
    "cards.1": bids || "no_bids",
    "opening.1": !has("opening") || "in-turn",
    "opening.3": bids || "no_bids",
    "opening.caption": bids ? opening : "no_bids",
    "trade.3": faceUp,
    "trade.4": !has("free_capacity") || limit,
    "trade.5": has("accept_bonus"),
    "trade.6": has("refuse_bonus"),
    "example.refuse": !has("free_capacity") || limit,
    "room.2": !has("free_capacity") || limit,
    "bids.title": bids || "none",
    "bids.1": !has("bid_cards") || options.bid_cards,
    "bids.2": bids && (!has("bidding") || "in-turn"),
    "bids.3": !has("residents"),
    "bids.4": bids && opening,
    "bids.5": bids,
    "skills.1": bids || "no_bids",
    "skills.2": rivals,
    "skills.3": skills.length < ANIMALS.length,
    "skills.5": aims(["lowest", "highest"]),
    "skills.6": byCard,
    "skills.7": twoSteps,
    "skills.8": doubles,
    "skills.9": doubles || steps.some(({ effect }) => effect === "add"),
    "score.1": skilled || "plain",
    "score.2": has("accept_bonus"),
    "score.3": has("quarrels"),
    "score.4": has("refuse_bonus"),
    "table.1": !has("residents"),
    "rulings.4": !has("free_capacity") || "limited",
    "rulings.7": skilled && !has("residents") && (bids || "no_bids"),
    "rulings.8": bids && opening,
    "rulings.10": skilled,
    "rulings.11": skilled && !rivals,
    "rulings.12": skilled || "plain",
    "variant_rulings.1": has("accept_bonus"),
    "variant_rulings.2": has("refuse_bonus"),
    "variant_rulings.3": has("free_capacity") && limit === "limited",
    "variant_rulings.4": has("quarrels"),
    // Which one is picked matters only where a card's suit or animal does.
    "variant_rulings.5": aims(PICKING) && (byCard || has("quarrels")),
    "variant_rulings.6": rivals,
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
 * @param {Options} options
 */
function tradeExample(word, answer, options) {
  const bonus = (/** @type {string} */ said) => (said === answer ? options[`${said}_bonus`] : 0);
  const players = [{ holds: "sakura" }, { holds: "sogen" }];
  const gift = (/** @type {string} */ id) => ({ card: id, key: id });
  const trade = {
    active: 0,
    partner: 1,
    got: [gift("orange5"), gift(answer === "accept" ? "seiryu4" : "seiryu1")],
    answers: ["accept", answer].map((said) => ({ answer: said, shown: true, bonus: bonus(said) })),
  };
  const scene = tradeScene({ players, active: [] }, trade, company(word));
  return example(word(`example.${answer}`), counter(scene));
}

/** @param {Options} options */
function roomExample({ capacity, residents }) {
  const lodger = { card: "orange5", key: "orange5", number: 5 };
  const cafe = {
    hidden: [],
    residents: [],
    [residents === "face-up" ? "residents" : "hidden"]: [lodger],
  };
  return h(
    "div",
    { class: "cafe-closer", "data-suit": "sakura" },
    room({ ...cafe, capacity }, { still: true }),
  );
}

/** @param {Options} options */
function quarrelExample({ quarrels, quarrel_points: points }) {
  const [[one, other]] = quarrels;
  return [foes(quarrels), counter(quarrelScene({ cafe: "sakura", one, other, points }))];
}

/** @param {Word} word */
function seenExample(word) {
  return row([
    example(word("example.seen"), hiddenCard("sogen5")),
    example(word("example.unseen"), hiddenCard(null)),
  ]);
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
 * @param {Step} step
 */
function flipExample(word, { target }) {
  const printed = ANIMALS.indexOf(target) + 1 || (HIGH_TARGETS.includes(target) ? 6 : 1);
  const flipped = { card: `seiryu${printed}`, number: ANIMALS.length + 1 - printed };
  const turning = [card(flipped.card), icon("arrow"), residentCard(flipped, true)];
  return example(word("example.flip"), row(turning));
}

/** A player's own café, which no table's is too small for, and a Free Café with no limit. */
function scoreExample() {
  const residents = (/** @type {string[]} */ ...cards) =>
    cards.map((card) => ({ card, number: splitCard(card).number }));
  return [
    sumOf("sakura", { residents: residents("orange5", "sogen4"), value: 9 }),
    sumOf("seiryu", { residents: residents("sogen3", "orange2", "seiryu1"), value: 6 }),
  ];
}
