/** What every game's table needs in order to be drawn. */

/** @import { GameTable, TableContext, View } from "./types.js" */

/**
 * A game's `createTable`, for a table that can't be built until it has a view.
 * @param {(root: HTMLElement, context: TableContext, view: View) => GameTable} build
 * @returns {(root: HTMLElement, context: TableContext) => GameTable}
 */
export function lazyTable(build) {
  return (root, context) => {
    /** @type {GameTable | undefined} */
    let table;
    return {
      show(view, legalMoves) {
        table ??= build(root, context, view);
        table.show(view, legalMoves);
      },
      animate: async (events, view) => table?.animate(events, view),
      destroy: () => table?.destroy(),
    };
  };
}
