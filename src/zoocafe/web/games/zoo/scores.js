/** Each round's arithmetic, read from the events that announced it. */

import { h } from "../../kit/dom.js";
import { portrait, ui } from "./cards.js";

/** @import { GameEvent, View } from "../../kit/types.js" */
/** @import { Company } from "./cards.js" */
/** @typedef {{scored: GameEvent, columns: GameEvent[]}} Line */

/**
 * The rounds scored in some events: for each, a line for every seat.
 * @param {GameEvent[]} events
 */
export function scoredRounds(events) {
  /** @type {Map<number, Line[]>} */
  const rounds = new Map();
  /** @type {GameEvent[]} */
  let columns = [];
  for (const event of events) {
    if (event.type === "column_scored") columns.push(event);
    if (event.type !== "round_scored") continue;
    rounds.set(event.round, [...(rounds.get(event.round) ?? []), { scored: event, columns }]);
    columns = [];
  }
  return [...rounds.values()];
}

/** @param {Record<string, any>} column */
export function term({ species, count, worth, points }) {
  const label = ui("sums.term", { species, count, worth, points });
  return h(
    "span",
    { class: "zoo-term", "data-suit": species, role: "img", "aria-label": label },
    portrait(species),
    h("span", null, `${count}×${worth}`),
    h("b", null, points),
  );
}

/**
 * @param {Line[]} lines
 * @param {Company} company
 */
export function arithmetic(lines, company) {
  const { round } = lines[0].scored;
  const heading = (/** @type {string} */ key) => h("th", { scope: "col" }, ui(key));
  const row = (/** @type {Line} */ { scored, columns }) =>
    h(
      "tr",
      { class: scored.seat === company.you && "you", "data-seat": scored.seat },
      h(
        "th",
        { scope: "row" },
        h("span", { class: "zoo-sums-name" }, ui("seat", scored, company)),
        h("span", { class: "zoo-terms" }, columns.length ? columns.map(term) : ui("sums.empty")),
      ),
      h("td", null, `+${scored.points}`),
      h("td", null, h("b", null, scored.total)),
    );
  return h(
    "table",
    { class: "zoo-sums" },
    h("caption", null, ui("sums.title", { round })),
    h("thead", null, h("tr", null, ["sums.how", "sums.round", "sums.total"].map(heading))),
    h("tbody", null, lines.map(row)),
  );
}

/**
 * Every finished round, the latest first.
 * @param {View} view
 * @param {Company} [company]
 */
export function summary(view, company = {}) {
  const rounds = scoredRounds(view.events).map((lines) => arithmetic(lines, company));
  return h("div", { class: "zoo-summary" }, rounds.reverse());
}
