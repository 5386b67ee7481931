/** The shapes of the server's answers; docs/http.md describes them. */

/** @import { Message } from "../kit/types.js" */

/**
 * @typedef {object} Seat
 * @property {string | null} name
 * @property {string | null} bot
 * @property {boolean} [open]
 * @property {boolean} [host]
 * @property {boolean} [connected]
 * @property {boolean} [stand_in]
 */

/** @typedef {{scores: number[], winners: number[]}} Result */

/**
 * @typedef {object} TableSettings
 * @property {Record<string, any>} options
 * @property {number | null} first
 * @property {boolean} memory
 * @property {boolean} hints
 * @property {number | null} turn_seconds
 * @property {boolean} [lobby]
 */

/**
 * @typedef {object} TableDocument
 * @property {string} game
 * @property {"lobby" | "preparing" | "playing" | "over"} status
 * @property {number | null} seat
 * @property {boolean} host
 * @property {boolean} host_away
 * @property {Seat[]} seats
 * @property {TableSettings} settings
 * @property {boolean} hints
 * @property {{bot: string, message: Message}[]} untrained
 * @property {import("../kit/types.js").View | null} view
 * @property {string[]} legal_moves
 * @property {number | null} decision
 * @property {Result | null} result
 * @property {number | null} seconds_left
 * @property {number} spectators
 * @property {number[]} tally
 * @property {string | null} rematch
 * @property {{claim: string, seat: number, name: string}[]} [claims]
 */

/**
 * @typedef {object} Catalogue
 * @property {Record<string, {players: number[], options: any, defaults: Record<string, any>}>} games
 * @property {string[]} bots
 * @property {string[]} levels
 * @property {string | null} invite_base
 */

/** @typedef {{move: string, chance: number, close: boolean, words: Message, reasons: Message[]}} Advice */
/** @typedef {{number: number, moment: Message, grade: string, played: Advice, best: Advice}} Decision */
/** @typedef {{decisions: Decision[], costliest: number[], outcome: number | null, general: boolean}} Review */

/**
 * Fills the page until the signal says that the visitor has gone elsewhere.
 * @typedef {(root: HTMLElement, signal: AbortSignal, ...path: string[]) => any} Screen
 */

export {};
