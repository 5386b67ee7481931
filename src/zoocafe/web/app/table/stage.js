/** What a live game and a replay share: the bars and the log, around a game's own table. */

/** @import { Child } from "../../kit/dom.js" */
/** @import { GameEvent, GameModule, GameTable, TableContext, View } from "../../kit/types.js" */
import { fill, h, loadStyles } from "../../kit/dom.js";
import { setSkipping } from "../../kit/motion.js";
import { openSheet } from "../../kit/sheet.js";
import { sentence, t } from "../../kit/words.js";
import { recall, remember } from "../device/store.js";
import { glyph } from "../icons.js";
import { titleOf } from "../page.js";
import { openRules } from "../rules.js";
import { button, deferred, homeLink, iconButton } from "../widgets.js";
import { Badges } from "./badges.js";
import { Pointer } from "./pointer.js";
import { StatusLine } from "./status.js";
import { lineFor, Story } from "./story.js";

const roomy = matchMedia("(min-width: 1280px)");

await loadStyles(import.meta.url, "stage.css");

/**
 * @typedef {Pick<TableContext, "you" | "memory" | "replay" | "play" | "hold">
 *   & {afterEvent?: (event: GameEvent, view: View) => unknown}} Viewpoint
 */

export class Stage {
  badges = new Badges();
  status = new StatusLine();
  story = new Story();
  /** The game draws here. */
  board = h("div", { class: "table-root", tabindex: -1 });
  /** Holds the board, and whatever floats over it. */
  main = h("main", { class: "table-main" }, this.board);
  /** @type {number | null} */
  you = null;
  /** Ends the wait for the reader, if there is one. */
  release = () => {};
  /** @type {GameTable | undefined} */
  #table;
  /** @type {View | undefined} The position that is shown, or being moved towards. */
  #view;
  #dock = h("aside", { class: "table-log" }, h("h2", null, t("ui.log")), this.story.element);
  #logButton = iconButton("log", t("ui.log"), () => this.#toggleLog());
  /** @type {HTMLElement | null} What has taken the log's place beside the table. */
  #guest = null;
  #module;

  /**
   * @param {string} game
   * @param {Record<string, any>} options
   * @param {GameModule} module
   * @param {Child} tools the last buttons of the top bar
   * @param {AbortSignal} signal
   */
  constructor(game, options, module, tools, signal) {
    this.game = game;
    this.#module = module;
    this.pointer = new Pointer(this.board, module);
    const rules = iconButton("book", t("ui.rules"), () => openRules(game, options));
    this.element = h(
      "div",
      { class: "table-screen", "data-game": game },
      h(
        "header",
        { class: "table-bar" },
        h("div", { class: "table-title" }, homeLink(), h("h1", null, titleOf(game))),
        h("div", { class: "table-tools" }, rules, this.#logButton, tools),
        this.status.element,
      ),
      this.main,
      this.#dock,
    );
    this.#placeLog();
    roomy.addEventListener("change", () => this.#placeLog(), { signal });
    signal.addEventListener("abort", () => this.clear());
  }

  get audience() {
    return { game: this.game, names: this.badges.names, you: this.you };
  }

  /**
   * Lay a fresh table, as seen from one seat.
   * @param {Viewpoint} viewpoint
   */
  lay({ afterEvent, ...viewpoint }) {
    this.clear();
    this.you = viewpoint.you;
    if (viewpoint.memory) this.story.clear(this.#module.recalled);
    this.badges.reset();
    const table = this.#module.createTable(this.board, {
      ...viewpoint,
      names: this.badges.names,
      seatBadge: (seat) => this.badges.make(seat),
      tell: (text) => this.status.note(text),
      narrate: async (event) => {
        const view = this.#view;
        // If the table was replaced, never resolve: that stops its animation and its sounds.
        if (!view || table !== this.#table) return deferred().promise;
        const told = Math.max(this.story.length, view.events.indexOf(event) + 1);
        this.story.tell(view.events.slice(0, told), this.audience);
        const line = lineFor(event, this.audience);
        if (line) this.status.say(line);
        await afterEvent?.(event, view);
      },
    });
    this.#table = table;
  }

  /** Take everything that one seat knew out of the page. */
  clear() {
    setSkipping(true);
    this.release();
    this.pointer.show();
    this.#table?.destroy();
    this.#table = this.#view = undefined;
    this.you = null;
    fill(this.board);
    this.story.clear();
    this.status.clear();
    setSkipping(false);
  }

  /**
   * Play the one move that leads from the position shown to this one. `show` must follow.
   * @param {View} view
   */
  async animate(view) {
    this.pointer.show();
    const events = view.events.slice(this.#view?.event_count);
    this.#view = view;
    await this.#table?.animate(events, view);
  }

  /**
   * @param {View} view
   * @param {string[]} legalMoves
   */
  show(view, legalMoves) {
    this.#view = view;
    this.story.tell(view.events, this.audience);
    this.badges.setAwaited(view.to_move);
    this.#table?.show(view, legalMoves);
  }

  /** @param {View} view */
  promptOf(view) {
    return sentence(view.prompt, this.audience);
  }

  /** @param {string} state */
  set state(state) {
    this.element.dataset.state = state;
  }

  get state() {
    return this.element.dataset.state ?? "";
  }

  /**
   * Focus a button that will soon be removed.
   * @param {HTMLElement} element
   * @returns {() => void} gives the keyboard back, once the button has gone
   */
  lendFocus(element) {
    const before = document.activeElement;
    element.focus({ preventScroll: true });
    return () => {
      if (document.activeElement !== document.body && document.activeElement !== element) return;
      const home = before instanceof HTMLElement && this.board.contains(before);
      (home ? before : this.board).focus({ preventScroll: true });
    };
  }

  /**
   * Wait until the player says that they have read the table.
   * @param {number} [patience] how long to wait at most
   */
  async awaitReader(patience) {
    const { promise, resolve } = deferred();
    const props = { look: "primary small", "data-proceed": true };
    const proceed = button([t("ui.continue"), glyph("next")], resolve, props);
    const timer = patience && setTimeout(resolve, patience);
    this.release = resolve;
    this.state = "holding";
    this.status.offer(proceed);
    const giveBack = this.lendFocus(proceed);
    await promise;
    clearTimeout(timer);
    this.state = "animating";
    this.status.offer(null);
    giveBack();
  }

  /** @param {HTMLElement | null} panel takes the log's place, until null gives it back */
  dock(panel) {
    this.#guest?.remove();
    this.#guest = panel;
    if (panel) this.#dock.after(panel);
    this.#placeLog();
  }

  get #logFits() {
    return roomy.matches && !this.#guest;
  }

  #placeLog() {
    const docked = this.#logFits && recall("log") !== false;
    this.element.classList.toggle("with-log", docked);
    if (this.#logFits) this.#logButton.setAttribute("aria-pressed", String(docked));
    else this.#logButton.removeAttribute("aria-pressed");
    this.story.showLatest();
  }

  #toggleLog() {
    if (this.#logFits) remember("log", recall("log") === false);
    else {
      const sheet = openSheet(t("ui.log"), this.story.element);
      sheet.addEventListener("close", () => this.#dock.append(this.story.element));
    }
    this.#placeLog();
  }
}
