/** The Café's cards, its emblems and its words. */

import { cardBack, cardFace, picture } from "../../kit/card.js";
import { h } from "../../kit/dom.js";
import { drawIcon, icon } from "../../kit/icons.js";
import { say, splitCard, t, wordsOf } from "../../kit/words.js";

/** @import { TableContext } from "../../kit/types.js" */
/** @import { Resident, Skill, Skills, Step } from "./scene.js" */
/** @typedef {{names?: string[], you?: number | null}} Company */

export const GAME = "cafe";
export const ANIMALS = ["hedgehog", "rabbit", "cat", "owl", "dog", "crocodile"];
export const CAFES = ["sakura", "seiryu", "orange", "sogen", "angel"];
export const ui = wordsOf(GAME);

const EFFECT_ICONS = {
  flip: "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4",
  remove: "M11 4H5v16h6M10 12h11M17 8l4 4-4 4",
};
const SPARK = "M14 2L5 14h6l-1 8 9-12h-6z";

/** @param {string} card */
export function animalOf(card) {
  return ANIMALS[splitCard(card).number - 1];
}

/** @param {string} animal */
export function portrait(animal) {
  return picture(`cafe/${animal}`, "cafe-portrait");
}

/** @param {string} cafe */
export function emblem(cafe) {
  return h("span", { class: "cafe-emblem", "data-suit": cafe }, picture(`cafe/${cafe}`));
}

/** The sign of a quarrel. */
export function spark() {
  return drawIcon(SPARK, "spark");
}

/**
 * @param {Skill | undefined} skill
 * @returns {Step[]}
 */
export function stepsOf(skill) {
  return [skill ?? []].flat();
}

/** @param {Skill | undefined} skill */
export function isRival(skill) {
  return stepsOf(skill)[0]?.cafe === "rival";
}

/**
 * How many clauses it takes to say a skill, from 0 to 3. The more there are, the smaller the type.
 * @param {Skill | undefined} skill
 */
export function clausesOf(skill) {
  return stepsOf(skill).length + Number(isRival(skill));
}

/**
 * A skill at a glance: for each step, the points that it adds or a sign of what it does.
 * @param {Skill | undefined} skill
 */
export function skillSign(skill) {
  if (!skill) return null;
  const sign = (/** @type {Step} */ { effect, points }) => {
    if (effect === "add") return signed(points);
    return effect === "double" ? "×2" : drawIcon(EFFECT_ICONS[effect]);
  };
  return h(
    "span",
    { class: ["cafe-skill-sign", isRival(skill) && "rival"], "aria-hidden": true },
    stepsOf(skill).map((step) => h("span", null, sign(step))),
  );
}

/**
 * A skill in words, for where there is no view to bring them.
 * @param {Skill | undefined} skill
 */
export function skillText(skill) {
  const [first = said("skill.no_skill"), second] = stepsOf(skill).map(
    ({ effect, target, points = 0 }) => said(`skill.${effect}`, { target, points: signed(points) }),
  );
  const text = second ? said("skill.both", { first, second }) : first;
  return isRival(skill) ? said("skill.rival", { skill: text }) : text;
}

/**
 * One of the game's own sentences.
 * @param {string} key
 * @param {Record<string, any>} [values]
 */
export function said(key, values = {}) {
  return { key, values, game: GAME };
}

/** @param {number} points */
export function signed(points) {
  return points < 0 ? `−${-points}` : `+${points}`;
}

/**
 * @param {string} id
 * @param {object} [how]
 * @param {Skills} [how.skills] given where the card's skill matters, to mark it with that
 * @param {boolean} [how.still]
 */
export function cafeCard(id, { skills, still } = {}) {
  const animal = animalOf(id);
  const label = ui("card.plain", { card: id, animal });
  if (!skills) return face(id, { label, still });
  const title = ui("card.skilled", { label, skill: say(skills.texts[animal]) });
  const card = face(id, { label: title, still, mark: skillSign(skills.data[animal]) });
  card.title = title;
  return card;
}

/**
 * A face-up resident, whose number a skill may have flipped.
 * @param {Resident} resident
 * @param {boolean} [still]
 */
export function residentCard({ card: id, number }, still) {
  if (number === splitCard(id).number) return cafeCard(id, { still });
  const label = ui("card.flipped", { card: id, number });
  const card = face(id, { label, still, number });
  card.classList.add("flipped");
  return card;
}

/**
 * A card that lies face down. One that has been seen shows through its back.
 * @param {string | null} id
 * @param {string} [fly]
 */
export function hiddenCard(id, fly) {
  const card = cardBack(GAME, fly);
  if (!id) return card;
  const { suit, number } = splitCard(id);
  card.classList.add("seen");
  Object.assign(card.dataset, { card: id, suit });
  card.title = card.ariaLabel = ui("card.seen", { card: id });
  card.firstElementChild?.append(
    h("span", { class: "cafe-peek" }, portrait(animalOf(id))),
    h("span", { class: "cafe-peek-number" }, number),
    picture(`cafe/${suit}`, "cafe-peek-suit"),
    h("span", { class: "cafe-peek-eye" }, icon("eye")),
  );
  return card;
}

/**
 * A card on its way to someone else, tied with a ribbon.
 * @param {string} [fly]
 */
export function wrappedCard(fly) {
  const card = cardBack(GAME, fly);
  card.firstElementChild?.append(h("span", { class: "cafe-ribbon" }));
  return card;
}

/**
 * @param {string} id
 * @param {{label: string, still?: boolean, mark?: Node | null, number?: number}} more
 */
function face(id, more) {
  const { suit, number } = splitCard(id);
  const pictures = { art: `cafe/${animalOf(id)}`, emblem: `cafe/${suit}` };
  const name = t(`name.${suit}`, {}, GAME);
  const card = cardFace({ id, suit, number, name, ...pictures, ...more });
  card.classList.add("cafe-card");
  return card;
}

/**
 * A name tag for every seat, which the page keeps up to date.
 * @param {TableContext} context
 */
export function badgesOf({ names, seatBadge }) {
  return names.map((_, seat) => h("span", { class: "cafe-badge" }, seatBadge(seat)));
}
