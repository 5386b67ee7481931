/** A closer look: at the skills, the variants in force, or one café. */

import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { say } from "../../kit/words.js";
import { ANIMALS, cafeCard, clausesOf, isRival, portrait, skillSign, ui } from "./cards.js";
import { room, stakeChip, worth } from "./shop.js";
import { variantList } from "./variants.js";

/** @import { Company } from "./cards.js" */
/** @import { Scene, Skills } from "./scene.js" */

/**
 * @param {Skills} skills
 * @param {string[]} [marked] animals to point out
 */
export function skillList({ data, texts }, marked = []) {
  const line = (/** @type {string} */ animal, /** @type {number} */ place) =>
    h(
      "li",
      { class: marked.includes(animal) && "marked" },
      portrait(animal),
      h("b", null, `${place + 1} `, ui("animal", { animal }), skillSign(data[animal])),
      h("span", { "data-clauses": clausesOf(data[animal]) }, say(texts[animal])),
    );
  return h("ul", { class: "cafe-skills" }, ANIMALS.map(line));
}

/**
 * @param {string} key
 * @param {string[]} cards
 */
function aside(key, cards) {
  const faces = cards.map((card) => cafeCard(card, { still: true }));
  return cards.length > 0 && h("div", { class: "cafe-aside" }, h("p", null, ui(key)), faces);
}

/**
 * The skills, chalked up like a menu.
 * @param {Scene} scene
 * @param {string[]} marked
 */
export function menuBoard({ skills, putAway }, marked) {
  return h(
    "section",
    { class: "cafe-menu", "aria-label": ui("menu") },
    h("h2", null, ui("menu")),
    skillList(skills, marked),
    aside("put_away", putAway),
  );
}

/** @param {Scene} scene */
export function showMenu({ skills, putAway, options }) {
  const all = Object.values(skills.data).filter(Boolean);
  const kept = options.bid_cards === "none" ? "menu.about.no_bids" : "menu.about";
  const lines = all.length ? [kept, ...(all.some(isRival) ? ["menu.rival"] : [])] : ["menu.none"];
  const about = lines.map((key) => h("p", { class: "muted" }, ui(key)));
  return openSheet(
    ui("menu"),
    h("div", { class: "cafe-closer" }, about, skillList(skills), aside("put_away", putAway)),
  );
}

/** @param {Scene} scene */
export function showVariants({ options }) {
  const about = h("p", { class: "muted" }, ui("variants.about"));
  return openSheet(ui("variants"), h("div", { class: "cafe-closer" }, about, variantList(options)));
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Company} company
 */
export function showCafe({ cafes, free, options, players, turnedAway }, name, company) {
  const cafe = cafes[name];
  const { holder, owner, stakes, capacity } = cafe;
  const limit = capacity === null ? "" : capacity ? ".limited" : ".closed";
  const about =
    holder !== null ? "about.held" : name === free ? `about.free${limit}` : "about.vacant";
  const owning = options.bid_cards === "none" ? "about.owning.no_bids" : "about.owning";
  const chip = (/** @type {number} */ stake, /** @type {number} */ seat) =>
    (stake > 0 || seat === owner) &&
    stakeChip(seat, stake, company, { named: true, owns: seat === owner });
  const opening = holder === null ? null : players[holder].opening;
  return openSheet(
    ui("cafe", { cafe: name }),
    h(
      "div",
      { class: "cafe-closer", "data-suit": name },
      h("p", null, ui(about, { seat: holder, count: capacity }, company)),
      room(cafe, { still: true }),
      h("div", { class: "cafe-aside" }, h("p", null, ui("about.worth")), worth(cafe)),
      stakes.some(Boolean) &&
        h("div", { class: "cafe-aside" }, h("p", null, ui("about.stakes")), stakes.map(chip)),
      aside("about.opening", opening ? [opening] : []),
      aside("about.removed", cafe.removed),
      aside("about.turned_away", name === free ? turnedAway : []),
      owner === undefined && h("p", { class: "muted" }, ui(owning, { cafe: name })),
    ),
  );
}
