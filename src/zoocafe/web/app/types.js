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
 * @property {boolean} [left] the person left for good, and `bot` finishes the game under their name
 * @property {boolean} [idle] connected, but has kept the table waiting long enough to be warned
 * @property {number | null} [warning] seconds until a stand-in takes over
 * @property {boolean} [abandon] has agreed to abandon the game
 */

/**
 * A move that a bot made for a person.
 * @typedef {object} Autoplayed
 * @property {number} move counts from 1
 * @property {number} seat
 * @property {"timer" | "stand_in" | "left"} cause
 * @property {number} event the index of the move's first event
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
 * @property {"lobby" | "preparing" | "playing" | "over" | "abandoned"} status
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
 * @property {Autoplayed[]} autoplayed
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
/**
 * @typedef {object} Review
 * @property {Decision[]} decisions
 * @property {number[]} costliest
 * @property {number[]} autoplayed the moves that a bot made for the seat, which are not judged
 * @property {number | null} outcome
 * @property {boolean} general
 */

/**
 * Fills the page until the signal says that the visitor has gone elsewhere.
 * @typedef {(root: HTMLElement, signal: AbortSignal, ...path: string[]) => any} Screen
 */

export {};
