/** The middle of the table: each seat's card in the trick, or its discards before the first. */

import { cardBack, spread } from "../../kit/card.js";
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { splitCard } from "../../kit/words.js";
import { GAME, portrait, ui, zooCard } from "./cards.js";

/** @import { Company } from "./cards.js" */
/** @import { Scene } from "./scene.js" */

/**
 * A card in a trick, or the lock that took its place.
 * @param {string | null} card
 * @param {{trump: number | null, winning: boolean, still?: boolean}} how
 */
export function playedCard(card, { trump, winning, still }) {
  if (!card) {
    return h("span", { class: "zoo-spot locked" }, icon("lock"), h("span", null, ui("lock")));
  }
  return h(
    "span",
    { class: ["zoo-spot", winning && "winning"] },
    zooCard(card, { trump: splitCard(card).number === trump, still }),
    winning &&
      h("span", { class: "zoo-crown", role: "img", "aria-label": ui("winning") }, icon("crown")),
  );
}

/**
 * @param {Scene} scene
 * @param {number[]} seats clockwise from the foot of the table
 * @param {Company} company
 */
export function trickPlaces(scene, seats, company) {
  return seats.map((seat, spot) =>
    h(
      "div",
      { class: "zoo-place", "data-spot": spot, "data-seat": seat },
      h("span", { class: "zoo-place-name" }, ui("seat", { seat }, company)),
      placed(scene, seat),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function placed(scene, seat) {
  const { trick, trump } = scene;
  const play = trick.plays.find((each) => each.seat === seat);
  if (play) return playedCard(play.card, { trump, winning: trick.winner === seat });
  if (scene.sealed.includes(seat)) {
    const back = (/** @type {unknown} */ _, /** @type {number} */ place) =>
      cardBack(GAME, `discard ${seat} ${place}`);
    const backs = Array.from({ length: scene.options.discards }, back);
    return h("span", { class: "zoo-spot" }, spread(backs, "zoo-heap"));
  }
  const leads = !trick.plays.length && trick.leader === seat;
  return h(
    "span",
    { class: ["zoo-spot empty", trump && scene.active.includes(seat) && "due"] },
    leads && h("span", null, ui("leads")),
    trick.led && portrait(trick.led),
  );
}
