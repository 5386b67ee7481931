/** The table: a street of cafés, the counter where things change hands, and the player's hand. */

import { spread } from "../../kit/card.js";
import { fill, h, refresh } from "../../kit/dom.js";
import { drawIcon } from "../../kit/icons.js";
import { lazyTable } from "../../kit/table.js";
import { animalOf, badgesOf, cafeCard, ui } from "./cards.js";
import { Choice } from "./choice.js";
import { heading, onTheCounter } from "./counter/counter.js";
import { planNote, planOnTheCounter } from "./counter/plans.js";
import { sceneOf } from "./scene.js";
import { menuBoard, showCafe, showMenu, showVariants } from "./sheets.js";
import { playEvents } from "./story.js";
import { Street } from "./street.js";
import { variantStrip } from "./variants.js";

/** @import { GameEvent, TableContext, View } from "../../kit/types.js" */

const MENU =
  "M6 3h12a1 1 0 011 1v16a1 1 0 01-1 1H6a1 1 0 01-1-1V4a1 1 0 011-1zM9 8h6M9 12h6M9 16h4";
const SEALING = ["opening_sealed", "answer_sealed", "bid_sealed"];

export const createTable = lazyTable((root, context, view) => new CafeTable(root, context, view));

export class CafeTable {
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #heading = h("h2", { class: "cafe-heading" });
  #cloth = h("div", { class: "cafe-cloth" });
  #menu = h("div", { class: "cafe-menu-stand" });
  #progress = h("p", { class: "cafe-note" });
  #note = h("p", { class: "cafe-note plan", "aria-live": "polite" });
  #buttons = h("div", { class: "cafe-buttons" });
  #hands = h("div", { class: "cafe-hands" });
  #badges;

  /**
   * @param {HTMLElement} root
   * @param {TableContext} context
   * @param {View} view
   */
  constructor(root, context, view) {
    this.context = context;
    this.scene = sceneOf(view, context.memory && !context.replay);
    this.choice = new Choice(
      context,
      () => this.draw(),
      () => this.#focusOn(".cafe-option[aria-disabled=false]"),
    );

    this.street = new Street(Object.keys(view.table.cafes), context, (cafe, event) => {
      const target = this.choice.targetAt(cafe);
      if (target) this.choice.pick(target, event);
      else this.#sheet = showCafe(this.scene, cafe, context);
    });
    this.#badges = badgesOf(context);
    const onclick = () => {
      this.#sheet = showMenu(this.scene);
    };
    const menu = h(
      "button",
      { class: "button cafe-open-menu", onclick },
      drawIcon(MENU),
      ui("menu"),
    );
    // The tab order follows a move: the card, where it goes, and the button.
    this.element = h(
      "div",
      { class: "cafe-table", "data-players": view.players, onkeydown: ignoreHeldEnter },
      variantStrip(this.scene.options, () => {
        this.#sheet = showVariants(this.scene);
      }),
      this.street.element,
      this.#menu,
      this.#hands,
      h("div", { class: "cafe-counter" }, this.#heading, this.#cloth),
      h("div", { class: "cafe-bar" }, this.#progress, this.#note, this.#buttons, menu),
    );
    this.element.dataset.hands = view.open ? "open" : view.mine ? "mine" : "none";
    root.append(this.element);
  }

  /**
   * @param {View} view
   * @param {string[]} legalMoves
   */
  show(view, legalMoves) {
    const wasDeciding = Boolean(this.choice.view);
    this.scene = sceneOf(view, this.scene.forgetful);
    this.choice.offer(view, legalMoves);
    this.element.dataset.phase = view.phase;
    this.draw();
    if (legalMoves.length && !wasDeciding) this.#takeFocus(view.phase);
  }

  /**
   * @param {GameEvent[]} events
   * @param {View} view
   */
  async animate(events, view) {
    // Someone else sealing their choice must not disturb a player who is still making theirs.
    const aside = events.every(({ type, seat }) => SEALING.includes(type) && seat !== view.seat);
    if (!aside) this.choice.offer(view, []);
    await playEvents(this, events, view);
  }

  destroy() {
    this.#sheet?.close();
    this.element.remove();
  }

  /**
   * Focus the decision's controls, unless the player has moved the focus elsewhere.
   * @param {string} phase
   */
  #takeFocus(phase) {
    const focused = document.activeElement;
    if (!focused?.contains(this.element) && !this.element.contains(focused)) return;
    if (phase === "claim") this.#focusOn(".cafe-option");
    else if (phase === "answer") this.#focusOn("[data-key=accept]");
    else this.choice.hand.focus();
  }

  /** @param {string} selector */
  #focusOn(selector) {
    const found = this.element.querySelector(selector);
    if (found instanceof HTMLElement) found.focus({ preventScroll: true });
  }

  draw() {
    const { scene, choice, context } = this;
    this.element.dataset.step = scene.step;
    this.#drawHands();
    this.street.draw(scene, choice);
    fill(this.#heading, heading(scene));
    // A button that is replaced under a finger loses the tap, so none is redrawn without need.
    const cards = choice.view ? choice.hand.selected() : [];
    const plan = [choice.view?.phase, cards, choice.targets];
    refresh(this.#buttons, plan, () => choice.buttons());
    refresh(
      this.#cloth,
      [scene, plan, context.names],
      () =>
        planOnTheCounter(scene, choice, context) ??
        onTheCounter(scene, context, this.#badges, choice.card),
    );

    const animals = [...cards, scene.assistant?.card ?? []].flat().map(animalOf);
    refresh(this.#menu, animals, () => menuBoard(scene, animals));
    const note = planNote(scene, choice, context);
    const trading = scene.step === "trades" && !note;
    refresh(this.#note, note, () => note || null);
    fill(this.#progress, trading && ui("note.until", { count: scene.options.end_hand }));
  }

  #drawHands() {
    const { scene, choice, context } = this;
    const hands = scene.players.map(({ hand }) => hand);
    const mine = context.you === null ? null : hands[context.you];
    if (this.element.dataset.hands === "open") {
      refresh(this.#hands, hands, () =>
        hands.map((hand, seat) => this.#openHand(seat, hand ?? [])),
      );
    } else if (mine) {
      refresh(this.#hands, mine.length > 0, () => mine.length > 0 && choice.hand.element);
      choice.drawHand(mine, scene.skills);
    }
  }

  /**
   * @param {number} seat
   * @param {string[]} hand
   */
  #openHand(seat, hand) {
    const name = ui("seat", { seat }, this.context);
    return h(
      "div",
      { class: "cafe-open-hand", role: "group", "aria-label": name },
      h("span", { class: "cafe-name" }, name),
      spread(hand.map((card) => cafeCard(card))),
    );
  }
}

/**
 * Focus moves to the next decision's button, which an Enter still held down must not press.
 * @param {KeyboardEvent} event
 */
function ignoreHeldEnter(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}
