/** Each round's arithmetic, read from the events that announced it. */

import { h } from "../../kit/dom.js";
import { portrait, ui } from "./cards.js";

/** @import { GameEvent, Options, View } from "../../kit/types.js" */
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
 * @param {Options} options
 * @param {Company} company
 */
export function arithmetic(lines, { rounds }, company) {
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
    h("caption", null, ui(round > rounds ? "sums.extra" : "sums.title", { round })),
    h("thead", null, h("tr", null, ["sums.how", "sums.round", "sums.total"].map(heading))),
    h("tbody", null, lines.map(row)),
  );
}

/**
 * Who won and why, once the game is over.
 * @param {GameEvent[]} events
 * @param {Options} options
 * @param {Company} company
 */
export function verdict(events, options, company) {
  const over = events.find(({ type }) => type === "game_over");
  const extra = events.find(({ type }) => type === "extra_round");
  const why = over && [
    extra && h("p", null, ui("result.extra", { ...options, ...extra }, company)),
    h("p", null, ui(over.winners.length > 1 ? "result.shared" : "result.won", over, company)),
  ];
  return why && h("div", { class: "zoo-verdict" }, why);
}

/**
 * The verdict, and then every finished round, the latest first.
 * @param {View} view
 * @param {Company} [company]
 */
export function summary({ events, options }, company = {}) {
  const rounds = scoredRounds(events).map((lines) => arithmetic(lines, options, company));
  return h("div", { class: "zoo-summary" }, verdict(events, options, company), rounds.reverse());
}
