/** @import { GameEvent } from "../../kit/types.js" */
/** @import { Autoplayed } from "../../wire.js" */

/**
 * Give `autoplayed` to each event that tells of a move that a bot made for a person: the move's
 * first event and, if the move was sealed, the seat's next one, which opens it.
 * @param {GameEvent[]} events
 * @param {Autoplayed[]} [moves]
 */
export function markAutoplayed(events, moves = []) {
  for (const move of moves) {
    const first = events[move.event];
    const sealed = first?.type.endsWith("_sealed");
    const opening = sealed && events.slice(move.event + 1).find(({ seat }) => seat === move.seat);
    for (const event of [first, opening]) if (event) event.autoplayed = move;
  }
}
