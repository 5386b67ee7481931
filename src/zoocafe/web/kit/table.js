/** What every game's table needs in order to be drawn. */

import { fill } from "./dom.js";

/** @import { GameTable, TableContext, View } from "./types.js" */

/** @type {WeakMap<Element, string>} What each part was last drawn from. */
const drawn = new WeakMap();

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

/**
 * Draw a part again, only if what it shows has changed.
 * @param {Element} part
 * @param {unknown} source
 * @param {() => import("./dom.js").Child} draw
 */
export function refresh(part, source, draw) {
  const signature = JSON.stringify(source);
  if (drawn.get(part) === signature) return;
  drawn.set(part, signature);
  fill(part, draw());
}
