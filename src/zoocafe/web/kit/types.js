/** The shapes that the page and the games' tables share. */

/** @import * as wire from "../wire.js" */

/** @typedef {wire.Message} Message */
/** @typedef {Record<string, any>} Options */
/** @typedef {Record<string, any>} GameEvent its `type` says which other keys it has */

/**
 * What one seat knows, with a game's own parts. Only a replay with all cards open has `open`.
 * @template [Table=any]
 * @template [Mine=any]
 * @typedef {Omit<wire.View, "table" | "mine" | "open">
 *   & {table: Table, mine: Mine | null, open?: Mine[]}} View
 */

/**
 * What the page provides to a game's table.
 * @typedef {object} TableContext
 * @property {string[]} names
 * @property {number | null} you
 * @property {boolean} memory face-down cards stay hidden, even from those who have seen them
 * @property {boolean} replay
 * @property {(move: string) => Promise<void>} play
 * @property {(seat: number) => HTMLElement} seatBadge a name and its marks, kept up to date
 * @property {(event: GameEvent) => Promise<void>} narrate awaited as each event is shown
 * @property {(text: string) => void} tell puts a passing note in the status line
 * @property {() => Promise<void>} hold waits until the player has read what is on the table. People
 *   who share a device all look at it then, so the page lays the table again with no secret on it.
 */

/**
 * @typedef {object} GameTable
 * @property {(view: View, legalMoves: string[]) => void} show draws a position at once
 * @property {(events: GameEvent[], view: View) => Promise<void>} animate plays one move's events
 * @property {() => void} destroy
 */

/**
 * Just after an event, or at the player's decision.
 * @typedef {{view: View, event?: GameEvent, legalMoves?: string[]}} Moment
 */

/**
 * @typedef {object} Tip
 * @property {string} id
 * @property {(moment: Moment) => boolean} when
 * @property {string} key
 * @property {string} [highlight] a selector
 * @property {Record<string, any>} [values] for its words, beside the table's options and the event
 */

/**
 * A guided game: the table that Play now makes, with a fixed deal and the gentlest bots.
 * @typedef {object} Lesson
 * @property {number} deal
 * @property {number} first
 * @property {Tip[]} tips
 */

/**
 * What each games/ID/index.js exports.
 * @typedef {object} GameModule
 * @property {(root: HTMLElement, context: TableContext) => GameTable} createTable
 * @property {(root: HTMLElement, options: Record<string, any>) => void} rulesPage
 * @property {(view: View, context: Pick<TableContext, "names" | "you">) => HTMLElement} summary
 * @property {(card: string, how: {still: boolean}) => HTMLElement} card its face, for the coach
 * @property {Record<string, (...names: string[]) => string>} places a selector for each kind of
 *   mark that its `causes` tool makes, cards apart
 * @property {Lesson} lesson
 * @property {(event: GameEvent) => GameEvent} [recalled] what the log keeps at a memory table
 */

/**
 * What games/ID/workshop/editor.js exports, for a game with a table among its options.
 * @typedef {object} Editor
 * @property {(schema: any, change: (changes: Options) => void) =>
 *   {element: HTMLElement, show: (options: Options) => void}} createEditor
 * @property {(options: Options, usual: Options) => string[][]} differences each a label and a value
 */

export {};
