/** The parts of a café's shopfront: its sign, its room, its value and the stakes in it. */

import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { splitCard, t } from "../../kit/words.js";
import { emblem, GAME, hiddenCard, residentCard, signed, spark, ui } from "./cards.js";
import { answerIcon } from "./counter/trade.js";

/** @import { Company } from "./cards.js" */
/** @import { Cafe, Resident } from "./scene.js" */

/**
 * What a skill would make of a café.
 * @typedef {{targets: string[], was: number} & Pick<Cafe, "residents" | "added" | "lost" | "value">} SkillPreview
 */

/**
 * A café's name, both in full and as its suit's: the room decides which one shows.
 * @param {string} cafe
 */
export function signboard(cafe) {
  const name = (/** @type {string} */ key) => h("b", { class: `as-${key}` }, ui(key, { cafe }));
  return h("span", { class: "cafe-sign" }, emblem(cafe), name("cafe"), name("suit"));
}

/**
 * The residents, and a place laid for each that there is still room for.
 * @param {Pick<Cafe, "hidden" | "residents" | "capacity"> & Partial<Cafe>} cafe
 * @param {object} how
 * @param {SkillPreview | null} [how.preview]
 * @param {boolean} [how.still]
 */
export function room(cafe, { preview, still }) {
  const { hidden, residents, capacity, bonus, feared } = cafe;
  const { added, lost } = preview ?? cafe;
  const printed = (/** @type {Resident} */ { card }) => splitCard(card).number;
  const faceUp = (/** @type {Resident} */ resident) => {
    const after = preview?.residents.find(({ card }) => card === resident.card);
    const card = residentCard(after ?? resident, still);
    card.classList.toggle("target", Boolean(preview?.targets.includes(resident.card)));
    card.classList.toggle("leaving", Boolean(preview && !after));
    return card;
  };
  const cards = [
    ...hidden.map(({ card, key }) => hiddenCard(card, still ? undefined : key)),
    ...residents.toSorted((one, other) => printed(one) - printed(other)).map(faceUp),
  ];
  const count = Math.max(capacity ?? 0, cards.length);
  const spare = count - cards.length;
  const laid = Array.from({ length: spare }, () => h("span", { class: "cafe-place-laid" }));
  const style = Object.fromEntries(
    [1, 2, 3, 4].map((rows) => [`--across-${rows}`, Math.max(1, Math.ceil(count / rows))]),
  );
  return h(
    "div",
    { class: "cafe-room" },
    h("div", { class: "cafe-residents", style }, cards, laid),
    h("span", { class: "cafe-extras" }, extras({ added, bonus, lost: lost || feared })),
    capacity !== null && h("span", { class: "visually-hidden" }, ui("room", { count: spare })),
  );
}

/**
 * What the residents come to, as far as they are known.
 * @param {Cafe} cafe
 * @param {SkillPreview | null} [preview]
 */
export function worth({ hidden, value, feared }, preview) {
  const seen = hidden.flatMap(({ card }) => (card ? splitCard(card).number : []));
  const known = seen.reduce((sum, number) => sum + number, value - feared);
  const unknown = hidden.length - seen.length;
  const [figure, label] = preview
    ? [`${preview.was}→${preview.value}`, ui("worth.preview", preview)]
    : unknown
      ? [known ? `${known}+?` : "?", ui("worth.unknown", { points: known, count: unknown })]
      : [known, ui("worth.known", { points: known })];
  const props = { class: ["cafe-worth", preview && "preview"], role: "img", title: label };
  return h(
    "span",
    { ...props, "aria-label": label },
    h("b", null, figure),
    t("ui.points.unit", {}, GAME),
  );
}

/**
 * What counts at a café beside its residents' numbers, a tag for each kind. Where a sign stands for
 * the word, the room decides which one shows.
 * @param {{added?: number, bonus?: number, lost?: number}} cafe
 */
export function extras({ added = 0, bonus = 0, lost = 0 }) {
  return [
    pointsTag("trades", bonus, answerIcon("accept")),
    pointsTag("skills", added - bonus),
    pointsTag("quarrels", -lost, spark()),
  ];
}

/**
 * @param {"trades" | "skills" | "quarrels" | "refusals"} kind
 * @param {number} points
 * @param {Element} [sign]
 */
export function pointsTag(kind, points, sign) {
  const label = ui(`added.${kind}`);
  const word = h("span", { class: sign && "cafe-added-word" }, label);
  const props = { class: "cafe-added", "data-kind": kind, title: label };
  return points !== 0 && h("span", props, sign, word, signed(points));
}

/**
 * A player's stake, on a coin of their colour. The owner's wears a crown.
 * @param {number} seat
 * @param {number} stake
 * @param {Company} company
 * @param {{owns?: boolean, named?: boolean, raised?: boolean}} how
 */
export function stakeChip(seat, stake, company, { owns, named, raised }) {
  const label = ui(owns ? "stake.owns" : "stake.of", { seat, stake }, company);
  const classes = ["cafe-stake", named && "named", owns && "owns", raised && "raised"];
  return h(
    "span",
    { class: classes, "data-seat": seat, role: "img", "aria-label": label, title: label },
    owns && icon("crown"),
    named && h("span", { class: "cafe-name" }, ui("seat", { seat }, company)),
    !named && h("span", { class: "cafe-stake-word" }, ui("stake")),
    h("b", { class: "cafe-coin" }, stake),
  );
}

/**
 * The holder's stake, and then those of their rivals.
 * @param {Cafe} cafe
 * @param {Company} company
 * @param {number} [planned] the player's own stake, with the bid that they are putting together
 */
export function stakeChips({ holder, owner, stakes }, company, planned) {
  /** @type {{held: HTMLElement[], rivals: HTMLElement[]}} */
  const chips = { held: [], rivals: [] };
  for (const [seat, now] of stakes.entries()) {
    const stake = seat === company.you ? (planned ?? now) : now;
    const how = { owns: seat === owner, named: seat !== holder, raised: stake > now };
    if (seat === holder) chips.held.push(stakeChip(seat, stake, company, how));
    else if (stake) chips.rivals.push(stakeChip(seat, stake, company, how));
  }
  if (owner === null) chips.rivals.push(h("span", { class: "cafe-tag" }, ui("owner.none")));
  return chips;
}
