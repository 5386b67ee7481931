/** The rules that a designer is working on. Every change is kept at once, and can be undone. */

/** @import { Options } from "../../kit/types.js" */
import { inShort, usualOptions } from "../catalogue.js";
import { recall, remember } from "../device/store.js";
import { same } from "../forms.js";

const MOST_UNDONE = 100;

export class Draft extends EventTarget {
  /** @param {string} game */
  constructor(game) {
    super();
    this.game = game;
    this.key = `workshop.${game}`;
  }

  /** @returns {Options[]} oldest first; read afresh, since another tab may have added to them */
  get versions() {
    return recall(this.key) ?? [usualOptions(this.game)];
  }

  /** @returns {Options} */
  get options() {
    return inShort(this.game, this.versions.at(-1) ?? {});
  }

  /** @returns {Options[]} the versions that Undo took away, the next to redo last */
  get undone() {
    return recall(`${this.key}.undone`) ?? [];
  }

  /**
   * @param {Options} rules to take the place of these
   * @returns {boolean} whether anything changed, and so can be undone
   */
  change(rules) {
    const options = inShort(this.game, rules);
    if (same(options, this.options)) return false;
    this.#keep([...this.versions.slice(-MOST_UNDONE), options], []);
    return true;
  }

  get canUndo() {
    return this.versions.length > 1;
  }

  get canRedo() {
    return this.undone.length > 0;
  }

  undo() {
    const { versions, undone } = this;
    if (this.canUndo) this.#keep(versions.slice(0, -1), [...undone, ...versions.slice(-1)]);
  }

  redo() {
    const { versions, undone } = this;
    if (this.canRedo) this.#keep([...versions, ...undone.slice(-1)], undone.slice(0, -1));
  }

  /**
   * Calls now, and after every change.
   * @param {() => void} draw
   */
  follow(draw) {
    this.addEventListener("change", draw);
    draw();
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  /**
   * A route's address for these rules.
   * @param {string} route
   * @param {Record<string, any>} [more]
   * @param {Options} [options] to use instead
   */
  address(route, more, options = this.options) {
    const query = new URLSearchParams({ ...more, options: JSON.stringify(options) });
    return `api/${route}/${this.game}?${query}`;
  }

  /**
   * @param {Options[]} versions
   * @param {Options[]} undone
   */
  #keep(versions, undone) {
    remember(this.key, versions);
    remember(`${this.key}.undone`, undone.length ? undone : null);
    this.announce();
  }
}
