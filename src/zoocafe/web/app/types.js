/** The page's own shapes. The server's are in wire.d.ts. */

/** @import * as wire from "../wire.js" */
/** @import { View } from "../kit/types.js" */

/** @typedef {Pick<wire.Seat, "name" | "bot"> & Partial<wire.Seat>} Seat a replay's has no more */
/** @typedef {Omit<wire.TableSettings, "lobby" | "inbox"> & {lobby?: boolean}} TableSettings */
/** @typedef {Omit<wire.TableDocument, "view"> & {view: View | null}} TableDocument */

/**
 * Fills the page until the signal says that the visitor has gone elsewhere.
 * @typedef {(root: HTMLElement, signal: AbortSignal, ...path: string[]) => any} Screen
 */

export {};
