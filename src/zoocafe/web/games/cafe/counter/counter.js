/** What is on the counter at each step of the game, when the player has nothing to plan. */

import { cardBack, spread } from "../../../kit/card.js";
import { h } from "../../../kit/dom.js";
import { icon } from "../../../kit/icons.js";
import { say, splitCard } from "../../../kit/words.js";
import {
  animalOf,
  cafeCard,
  clausesOf,
  emblem,
  GAME,
  hiddenCard,
  portrait,
  signed,
  spark,
  ui,
} from "../cards.js";
import { signboard } from "../shop.js";
import { cardSpot, envelope, tradeScene } from "./trade.js";

/** @import { Child } from "../../../kit/dom.js" */
/** @import { GameEvent } from "../../../kit/types.js" */
/** @import { Company } from "../cards.js" */
/** @import { Player, Scene } from "../scene.js" */

const ENDING = ["bids", "owners", "skills", "scores"];

/**
 * The counter's label. In the ending, it shows which of the steps has been reached.
 * @param {Scene} scene
 */
export function heading({ step, trade, tradeCount, options }) {
  if (step === "opening") return h("b", null, ui("step.opening"));
  if (step === "trades") return h("b", null, ui("step.trade", { count: tradeCount + +!trade }));
  return ENDING.map((each) => {
    const name = ui(
      each === "bids" && options.bid_cards === "none" ? "step.reveal" : `step.${each}`,
    );
    return each === step ? h("b", null, name) : h("span", { "aria-hidden": true }, name);
  });
}

/**
 * @param {Scene} scene
 * @param {Company} company
 * @param {HTMLElement[]} badges
 * @param {string} [selected] the card picked in the player's hand
 */
export function onTheCounter(scene, company, badges, selected) {
  const { step, trade, verdict, assistant, quarrel, players } = scene;
  if (quarrel) return quarrelScene(quarrel);
  if (trade) return tradeScene(scene, trade, company, selected);
  if (step === "trades") return interlude(scene, company);
  if (step === "owners" && verdict) return verdictScene(scene, verdict, company);
  if (step === "skills" && assistant) return assistantScene(scene, assistant, company);
  const place = (/** @type {Player} */ _, /** @type {number} */ spot) => {
    const seat = ((company.you ?? 0) + spot) % players.length;

    return h(
      "div",
      { class: "cafe-place", "data-seat": seat },
      h("div", { class: "cafe-laid" }, laidBy(scene, seat, seat === company.you ? selected : "")),
      h("div", { class: "cafe-who" }, badges[seat]),
    );
  };
  return h("div", { class: "cafe-places" }, players.map(place));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} [selected]
 * @returns {Child}
 */
function laidBy(scene, seat, selected) {
  const { opening, sealed, outbid, holds, bid } = scene.players[seat];
  if (scene.step === "opening") {
    const lost = outbid && !holds && h("span", { class: "cafe-tag lost" }, ui("outbid"));
    if (opening) return [cafeCard(opening), lost, holds && emblem(holds)];
    if (!sealed) return cardSpot(selected);
    return sealed.length ? hiddenCard(sealed[0], sealed[0]) : cardBack(GAME, `opening ${seat}`);
  }
  if (scene.step !== "bids") return holdings(scene, seat);
  if (scene.options.bid_cards === "none") return opening && cafeCard(opening, { still: true });
  if (bid?.length) return spread(bid.map((card) => cafeCard(card)));
  if (bid) return h("span", { class: "cafe-nothing" }, ui("bid.none"));
  if (sealed?.length) return spread(sealed.map((card) => hiddenCard(card, card)));
  if (sealed) return envelope();
  const waiting = scene.options.bidding === "in-turn" && !scene.active.includes(seat);
  return waiting ? cardSpot() : h("span", { class: "cafe-thinking" });
}

/**
 * The cafés that a player owns, and what they have scored so far.
 * @param {Scene} scene
 * @param {number} seat
 */
function holdings({ cafes, players, step, winners }, seat) {
  const owned = Object.keys(cafes).filter((name) => cafes[name].owner === seat);
  const { scored, banked } = players[seat];
  const points = scored.reduce((sum, { points }) => sum + points, banked);
  const score = { class: ["cafe-score", winners.includes(seat) && "won"] };
  const list = { class: "cafe-owned", role: "img", "aria-label": ui("owner.of", { cafes: owned }) };
  return h(
    "div",
    { class: "cafe-holdings" },
    step === "scores"
      ? h("span", score, winners.includes(seat) && icon("crown"), h("b", null, points))
      : h("span", { class: "cafe-nothing" }, ui("owner.count", { count: owned.length })),
    h("span", list, owned.map(emblem)),
  );
}

/**
 * Whose turn comes next, or before the first turn, which café is the Free Café.
 * @param {Scene} scene
 * @param {Company} company
 */
function interlude({ active: [seat], players, free }, company) {
  const [cafe, key] = seat === undefined ? [free, "free.is"] : [players[seat].holds, "trade.next"];
  return h(
    "div",
    { class: "cafe-next" },
    emblem(cafe ?? ""),
    h("p", null, ui(key, { seat, cafe }, company)),
  );
}

/**
 * Who staked what on a café, and why it went where it did.
 * @param {{cafes: Record<string, {stakes: number[]}>, players: Pick<Player, "bid" | "opening">[]}} scene
 * @param {GameEvent} verdict
 * @param {Company} company
 */
export function verdictScene({ cafes, players }, verdict, company) {
  const { cafe, owner, reason } = verdict;
  const contender = (/** @type {number} */ stake, /** @type {number} */ seat) => {
    if (!stake) return null;
    const { bid, opening } = players[seat];
    const cards = (bid ?? []).filter((card) => splitCard(card).suit === cafe);
    // Whatever the bid doesn't account for came from the opening card.
    const bidden = cards.reduce((sum, card) => sum + splitCard(card).number, 0);
    if (opening && stake > bidden) cards.unshift(opening);
    return h(
      "div",
      { class: ["cafe-place", seat === owner && "won"], "data-seat": seat },
      h(
        "div",
        { class: "cafe-laid" },
        spread(cards.map((card) => cafeCard(card, { still: true }))),
        h("b", { class: "cafe-coin" }, stake),
      ),
      h(
        "div",
        { class: "cafe-who" },
        seat === owner && icon("crown"),
        h("span", { class: "cafe-name" }, ui("seat", { seat }, company)),
      ),
    );
  };
  return h(
    "div",
    { class: "cafe-verdict" },
    h("div", { class: "cafe-why" }, signboard(cafe), h("p", null, ui(`why.${reason}`))),
    h("div", { class: "cafe-places" }, cafes[cafe].stakes.map(contender)),
  );
}

/**
 * @param {Scene} scene
 * @param {NonNullable<Scene["assistant"]>} assistant
 * @param {Company} company
 */
function assistantScene({ skills }, { seat, card, cafe, work }, company) {
  return h(
    "div",
    { class: "cafe-assistant" },
    cafeCard(card, { skills }),
    h(
      "div",
      { class: "cafe-why" },
      h("span", { class: "cafe-name" }, ui("assist.by", { seat }, company)),
      h(
        "p",
        { "data-clauses": clausesOf(skills.data[animalOf(card)]) },
        h("b", null, say(skills.texts[animalOf(card)])),
      ),
    ),
    h("div", { class: "cafe-effect" }, emblem(cafe), work && change(work.was, work.value)),
  );
}

/**
 * Two animals that don't get on, and what that costs their café.
 * @param {GameEvent} quarrel
 */
export function quarrelScene({ cafe, one, other, points }) {
  return h(
    "div",
    { class: "cafe-quarrel" },
    h("div", { class: "cafe-why" }, signboard(cafe), h("p", null, ui("quarrel", { one, other }))),
    h("div", { class: "cafe-foes" }, portrait(one), spark(), portrait(other)),
    h("b", null, signed(-points)),
  );
}

/**
 * A café's value before a skill, and after it.
 * @param {number} was
 * @param {number} value
 */
export function change(was, value) {
  const classes = ["cafe-change", value > was && "gain", value < was && "loss"];
  const props = { class: classes, role: "img", "aria-label": ui("worth.preview", { was, value }) };
  return h("span", props, was, icon("arrow"), h("b", null, value));
}
