/** A trade on the counter: the two players, the card that each has been handed, and their answers. */

import { h } from "../../../kit/dom.js";
import { drawIcon, icon } from "../../../kit/icons.js";
import { cafeCard, emblem, hiddenCard, signed, ui, wrappedCard } from "../cards.js";

/** @import { Company } from "../cards.js" */
/** @import { Player, Trade } from "../scene.js" */

const HEART = "M12 20C5 15 3 12 3 8.8a4.6 4.6 0 019-1.5 4.6 4.6 0 019 1.5C21 12 19 15 12 20z";

/** @param {string} answer */
export function answerIcon(answer) {
  return answer === "accept" ? drawIcon(HEART, "heart") : icon("close");
}

/**
 * The points that an answer brings, if it brings any.
 * @param {number | undefined} points
 */
export function bonusTag(points) {
  return points ? h("span", { class: "cafe-bonus" }, signed(points)) : null;
}

/** A sealed envelope: an answer, or a bid of who knows how many cards. */
export function envelope() {
  return h("span", { class: "cafe-envelope", role: "img", "aria-label": ui("sealed") });
}

/**
 * A place for a card, which shows the one about to be put there.
 * @param {string} [card]
 */
export function cardSpot(card) {
  const props = { class: "cafe-spot", "aria-hidden": true };
  return h("span", props, card && cafeCard(card, { still: true }));
}

/**
 * A player, under the emblem of the café that they hold.
 * @param {number} seat
 * @param {string} cafe
 * @param {Company} company
 */
export function person(seat, cafe, company) {
  return [emblem(cafe), h("span", { class: "cafe-name" }, ui("seat", { seat }, company))];
}

/**
 * @param {{players: Pick<Player, "holds">[], active: number[]}} scene
 * @param {Trade} trade
 * @param {Company} company
 * @param {string} [replying] the card that the player is about to hand back
 */
export function tradeScene({ players, active }, trade, company, replying) {
  const { partner, outcome } = trade;
  const seats = company.you === partner ? [partner, trade.active] : [trade.active, partner];
  const trader = (/** @type {number} */ seat) =>
    h(
      "div",
      { class: "cafe-trader", "data-seat": seat },
      person(seat, players[seat].holds ?? "", company),
      answerOf(trade, seat, active.includes(seat)),
    );
  const received = (/** @type {number} */ seat) => {
    const label = ui("trade.for", { seat }, company);
    return h(
      "div",
      { class: "cafe-gift", role: "group", "aria-label": label, "data-seat": seat },
      giftCard(trade, seat) ?? cardSpot(replying),
      trade.turnedAway && trade.got[seat] && h("span", { class: "cafe-tag lost" }, ui("no_room")),
      h("span", { class: "cafe-name", "aria-hidden": true }, label),
    );
  };
  const between = outcome ? answerIcon(outcome === "accepted" ? "accept" : "") : icon("swap");
  return h(
    "div",
    { class: "cafe-trade", "data-outcome": outcome },
    trader(seats[0]),
    received(seats[0]),
    h("span", { class: "cafe-between" }, between),
    received(seats[1]),
    trader(seats[1]),
  );
}

/**
 * @param {Trade} trade
 * @param {number} seat
 */
function giftCard({ got, outcome, faceUp }, seat) {
  const gift = got[seat];
  if (!gift) return null;
  if (!gift.card) return wrappedCard(gift.key);
  return outcome === "accepted" && !faceUp ? hiddenCard(gift.card, gift.key) : cafeCard(gift.card);
}

/**
 * @param {Trade} trade
 * @param {number} seat
 * @param {boolean} thinking
 */
function answerOf({ answers, outcome, active }, seat, thinking) {
  const { answer, shown, bonus } = answers[seat] ?? {};
  const props = { class: "cafe-answer", "data-answer": shown ? answer : null };
  if (outcome === "full") return h("span", props, seat === active && ui("full"));
  if (shown && answer) {
    return h("span", props, answerIcon(answer), ui("answer", { answer }), bonusTag(bonus));
  }
  if (answers[seat]) return h("span", props, envelope(), answer && ui("answer", { answer }));
  return h("span", props, thinking && h("span", { class: "cafe-thinking" }));
}
