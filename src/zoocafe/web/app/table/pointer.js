/** Rings around the cards and columns that the coach is speaking of. */

/** @import { GameModule } from "../../kit/types.js" */
/** @import { Explanation } from "../../wire.js" */

const CARD = /^[a-z]+\d+$/;

/** @param {string} move */
export function cardsOf(move) {
  return move.split(" ").filter((word) => CARD.test(word));
}

export class Pointer {
  /** @type {[role: string, selector: string][]} Where two apply, the later wins. */
  #rings = [];
  /** A game redraws its table when it likes, so the rings are put back after each change. */
  #watcher = new MutationObserver(() => this.#draw());
  #board;
  #module;

  /**
   * @param {HTMLElement} board
   * @param {GameModule} module
   */
  constructor(board, module) {
    this.#board = board;
    this.#module = module;
  }

  /** @param {Explanation | null} [explanation] with none, the rings are taken away */
  show(explanation) {
    this.#rings = explanation ? this.#ringsOf(explanation) : [];
    if (explanation) this.#watcher.observe(this.#board, { childList: true, subtree: true });
    else this.#watcher.disconnect();
    this.#draw();
  }

  /**
   * @param {Explanation} explanation
   * @returns {[string, string][]}
   */
  #ringsOf({ better, worse, marks }) {
    const onlyIn = (/** @type {string} */ move, /** @type {string} */ other) =>
      cardsOf(move).flatMap((card) => (cardsOf(other).includes(card) ? [] : `card ${card}`));
    const roles = { cause: marks, worse: onlyIn(worse, better), better: onlyIn(better, worse) };
    return Object.entries(roles).flatMap(([role, each]) =>
      each.map((mark) => {
        const [kind, ...names] = mark.split(" ");
        const place = kind === "card" ? `.card[data-card=${names[0]}]` : null;
        return /** @type {[string, string]} */ ([
          role,
          place ?? this.#module.places[kind](...names),
        ]);
      }),
    );
  }

  #draw() {
    for (const ringed of this.#board.querySelectorAll("[data-pointed]"))
      ringed.removeAttribute("data-pointed");
    for (const [role, selector] of this.#rings) {
      for (const each of this.#board.querySelectorAll(selector))
        each.setAttribute("data-pointed", role);
    }
  }
}
