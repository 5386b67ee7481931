/** Ways to say when a guided game's tips are due. */

/** @import { GameEvent, Moment, Tip, View } from "./types.js" */
/** @typedef {[id: string, when: Tip["when"], highlight?: string, values?: Tip["values"]]} Row */

/**
 * @param {string} type
 * @param {(event: GameEvent) => boolean} [test]
 */
export function after(type, test = () => true) {
  return (/** @type {Moment} */ { event }) => event?.type === type && test(event);
}

/**
 * @param {string} phase
 * @param {(view: View) => boolean} [test]
 */
export function deciding(phase, test = () => true) {
  return (/** @type {Moment} */ { view, legalMoves }) =>
    Boolean(legalMoves?.length) && view.phase === phase && test(view);
}

/**
 * The tip that recommends a first move. It is sound for one hand, so a lesson that was begun on
 * another deal goes without it.
 * @param {string} hand the cards dealt, between spaces
 * @param {string} move a verb and its cards
 * @returns {Row}
 */
export function advice(hand, move) {
  const cards = move.split(" ").slice(1);
  const due = (/** @type {Moment} */ { view, legalMoves }) =>
    Boolean(legalMoves?.includes(move)) && view.mine.hand.join(" ") === hand;
  return ["advice", due, cards.map((card) => `.hand-card[data-key=${card}]`).join(), { cards }];
}

/**
 * Tips whose words are under `ui.tip.ID`.
 * @param {Row[]} rows
 * @returns {Tip[]}
 */
export function tipsOf(rows) {
  return rows.map(([id, when, highlight, values]) => ({
    id,
    when,
    highlight,
    values,
    key: `ui.tip.${id}`,
  }));
}
