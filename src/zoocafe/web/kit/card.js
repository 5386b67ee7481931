/** Playing cards. Set `--card-w` on any ancestor to size them; the smallest shed their name. */

import { h } from "./dom.js";
import { t } from "./words.js";

/**
 * A picture that only decorates: the words beside it say what it is.
 * @param {string} name a file under art/, such as "logo"
 * @param {string} [className]
 */
export function picture(name, className = "picture") {
  const src = new URL(`../art/${name}.svg`, import.meta.url);
  return h("img", { class: className, src, alt: "", draggable: "false" });
}

/**
 * A card, face up. Its colours are `--strong` and `--pale`, which a game sets by `data-suit`.
 * @param {object} face
 * @param {string} face.id
 * @param {string} face.suit
 * @param {number} face.number
 * @param {string} face.art its picture, under art/
 * @param {string} face.name printed along the foot
 * @param {string} face.label what a screen reader says
 * @param {string} [face.emblem] a small picture under the number
 * @param {Node | false | null} [face.mark] a badge, such as an icon
 * @param {boolean} [face.still] a mere picture of the card, which `glide` leaves alone
 */
export function cardFace({ id, suit, number, art, name, label, emblem, mark, still }) {
  const data = { "data-card": id, "data-suit": suit, "data-fly": still ? null : id };
  return h(
    "span",
    { class: "card", role: "img", "aria-label": label, ...data },
    h(
      "span",
      { class: "card-face" },
      picture(art, "card-art"),
      h("span", { class: "card-number" }, number),
      emblem && picture(emblem, "card-emblem"),
      h("span", { class: "card-name" }, name),
      mark && h("span", { class: "card-mark" }, mark),
    ),
  );
}

/**
 * A card, face down.
 * @param {string} game
 * @param {string} [fly] its key for `glide`
 */
export function cardBack(game, fly) {
  return h(
    "span",
    { class: "card", role: "img", "aria-label": t("ui.kit.face_down"), "data-fly": fly },
    h("span", { class: "card-face back" }, picture(`${game}/back`, "card-back")),
  );
}

/**
 * Cards that overlap to fit. A "fan" lays them side by side, at most `--fan-step` widths apart;
 * another class can arrange them by `--place` and `--count`.
 * @param {HTMLElement[]} cards
 * @param {string} [className]
 */
export function spread(cards, className = "fan") {
  for (const [place, card] of cards.entries()) card.style.setProperty("--place", String(place));
  return h("span", { class: className, style: { "--count": cards.length } }, cards);
}
