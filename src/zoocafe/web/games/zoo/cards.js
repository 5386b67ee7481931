/** Zoo Stock's cards, and its words. */

import { cardFace, picture } from "../../kit/card.js";
import { icon } from "../../kit/icons.js";
import { splitCard, t, wordsOf } from "../../kit/words.js";

/** @typedef {{names?: string[], you?: number | null}} Company */

export const GAME = "zoo";
export const ui = wordsOf(GAME);

/** @param {string} card */
export function speciesOf(card) {
  return splitCard(card).suit;
}

/**
 * @param {string} id
 * @param {{trump?: boolean, still?: boolean}} [how]
 */
export function zooCard(id, { trump, still } = {}) {
  const { suit, number } = splitCard(id);
  const label = t(trump ? "ui.card.trump" : "ui.card.plain", { card: id }, GAME);
  const name = t(`name.${suit}`, {}, GAME);
  const mark = trump && icon("star");
  const card = cardFace({ id, suit, number, art: `zoo/${suit}`, name, label, mark, still });
  card.classList.toggle("trump", Boolean(trump));
  return card;
}

/** @param {string} species */
export function portrait(species) {
  return picture(`zoo/${species}`, "zoo-portrait");
}
