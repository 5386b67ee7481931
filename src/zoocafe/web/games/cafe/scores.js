/** The result: who won and why, and each player's cafés with their stakes and residents. */

import { h } from "../../kit/dom.js";
import { animalOf, emblem, portrait, signed, spark, ui } from "./cards.js";
import { answerIcon } from "./counter/trade.js";
import { extras, pointsTag, stakeChip } from "./shop.js";

/** @import { GameEvent, View } from "../../kit/types.js" */
/** @import { Company } from "./cards.js" */
/** @import { Cafe, Resident } from "./scene.js" */

/**
 * @param {string} name
 * @param {Pick<Cafe, "residents" | "value"> & Partial<Cafe>} cafe
 */
export function sumOf(name, { residents, added = 0, bonus = 0, lost = 0, value }) {
  const sorted = residents.toSorted((one, other) => other.number - one.number);
  const term = (/** @type {Resident} */ { card, number }) =>
    h("span", { class: "cafe-term" }, portrait(animalOf(card)), number);
  const numbers = sorted.map(({ number }) => number);
  const more = Object.entries({ trades: bonus, skills: added - bonus, quarrels: -lost })
    .filter(([, points]) => points)
    .map(([kind, points]) => ui("sums.more", { kind, points: signed(points) }));
  const label = ui("sums.cafe", { cafe: name, numbers, more: more.join(""), points: value });
  return h(
    "div",
    { class: "cafe-sum", "data-suit": name, role: "img", "aria-label": label },
    emblem(name),
    h("b", { class: "cafe-sum-name" }, ui("cafe", { cafe: name })),
    h(
      "span",
      { class: "cafe-terms" },
      sorted.length ? sorted.map(term) : ui("sums.empty"),
      extras({ added, bonus, lost }),
    ),
    h("b", { class: "cafe-sum-value" }, value),
  );
}

/**
 * A café's sum, and the stakes that settled its owner.
 * @param {[string, Cafe]} entry
 * @param {GameEvent[]} events
 * @param {Company} company
 */
function settled([name, cafe], events, company) {
  const reason = events.find(
    (event) => event.type === "owner_settled" && event.cafe === name,
  )?.reason;
  const chips = [...cafe.stakes.entries()]
    .filter(([, stake]) => stake > 0)
    .sort((one, other) => other[1] - one[1])
    .map(([seat, stake]) =>
      stakeChip(seat, stake, company, { named: true, owns: seat === cafe.owner }),
    );
  const why = reason && reason !== "highest" && h("span", null, ui(`why.${reason}`));
  const stakes = chips.length > 0 && [h("span", null, ui("about.stakes")), ...chips];
  const quarrels = events
    .filter((event) => event.type === "quarrelled" && event.cafe === name)
    .map((event) => h("span", null, spark(), ui("sums.quarrel", event)));
  const notes = h("p", { class: "cafe-sum-stakes" }, stakes, why, quarrels);
  return h("div", null, sumOf(name, cafe), notes);
}

/**
 * @param {GameEvent[]} events
 * @param {Company} company
 */
function verdict(events, company) {
  const over = events.find(({ type }) => type === "game_over");
  if (!over) return null;
  const tie = events.find(({ type }) => type === "tie_broken");
  const how = tie ? "tie_broken" : over.winners.length > 1 ? "shared" : "won";
  return h("p", { class: "cafe-result" }, ui(`result.${how}`, { ...over, ...tie }, company));
}

/**
 * @param {View} view
 * @param {Company} [company]
 */
export function summary({ table, scores, winners, events }, company = {}) {
  /** @type {[string, Cafe][]} */
  const cafes = Object.entries(table.cafes);
  const line = (/** @type {number | null} */ seat) => {
    const owned = cafes.filter(([, { owner }]) => owner === seat);
    const sums = owned.map((each) => settled(each, events, company));
    if (seat === null && !sums.length) return null;
    const banked = seat === null ? 0 : table.banked[seat];
    const name = seat === null ? ui("owner.none") : ui("seat", { seat }, company);
    return h(
      "li",
      { class: seat !== null && seat === company.you && "you" },
      h("b", { class: "cafe-name" }, name),
      seat !== null && h("b", null, ui("points.short", { points: scores[seat] })),
      sums.length ? sums : h("p", { class: "muted" }, ui("owner.count", { count: 0 })),
      banked !== 0 && h("p", null, pointsTag("refusals", banked, answerIcon("refuse"))),
    );
  };
  const won = (/** @type {number} */ seat) => Number(winners?.includes(seat));
  const ranked = [...scores.keys()].sort((a, b) => scores[b] - scores[a] || won(b) - won(a));
  const players = h("ul", { class: "cafe-summary" }, [...ranked, null].map(line));
  return h("div", null, verdict(events, company), players);
}
