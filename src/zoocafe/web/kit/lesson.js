/** Ways to say when a guided game's tips are due. */

/** @import { GameEvent, Moment, Tip, View } from "./types.js" */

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
 * Tips whose words are under `ui.tip.ID`.
 * @param {[id: string, when: Tip["when"], highlight?: string][]} rows
 * @returns {Tip[]}
 */
export function tipsOf(rows) {
  return rows.map(([id, when, highlight]) => ({ id, when, highlight, key: `ui.tip.${id}` }));
}
