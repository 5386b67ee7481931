/**
 * A player's hand. A tap only selects, so that a slip of the thumb plays nothing: the game shows
 * a button to confirm. A double click, or Enter on a selected card, is a short cut to that button.
 * Arrow keys move along the hand, Space selects, and Escape puts everything back.
 */

import { fill, h } from "./dom.js";
import { shake } from "./motion.js";
import { sound } from "./sound.js";
import { t } from "./words.js";

addEventListener("keydown", () => document.documentElement.toggleAttribute("data-keyboard", true));

/**
 * @typedef {object} HandState
 * @property {string[]} cards
 * @property {(card: string) => HTMLElement} face
 * @property {number} limit how many may be selected; 0 when there is nothing to choose
 * @property {(card: string) => string | null | undefined} [refusal] why a card can't be chosen
 */

/**
 * @param {object} listeners
 * @param {() => void} listeners.onChange the player changed the selection
 * @param {() => void} listeners.onConfirm the player took the short cut, with `limit` selected
 * @param {(why: string) => void} listeners.onRefuse
 */
export function createHand({ onChange, onConfirm, onRefuse }) {
  const row = h("div", { class: "hand-cards", role: "toolbar", onkeydown: pressKey });
  const element = h("div", { class: "hand", "data-home": true }, row);
  /** @type {HandState} */
  let state = { cards: [], face: () => h("span"), limit: 0 };
  /** @type {string[]} */
  let selected = [];
  /** The one card that Tab stops at. */
  let current = "";
  let byMouse = false;

  const buttons = () => [...row.querySelectorAll("button")];
  const refusal = (/** @type {string} */ card) => (state.limit ? state.refusal?.(card) : null);

  /**
   * Draw the hand, keeping whatever is selected and still allowed.
   * @param {HandState} next
   */
  function update(next) {
    const hadFocus = row.contains(document.activeElement);
    const place = Math.max(0, state.cards.indexOf(current));
    state = next;
    const { cards, limit } = state;
    selected = selected.filter((card) => cards.includes(card) && !refusal(card)).slice(0, limit);
    if (!cards.includes(current)) current = cards[Math.min(place, cards.length - 1)] ?? "";
    row.setAttribute("aria-label", t("ui.kit.hand"));
    row.style.setProperty("--count", String(Math.max(1, cards.length)));
    row.style.setProperty("--half", String(Math.max(1, Math.ceil(cards.length / 2))));
    // Buttons outlive a redraw, so that one can't vanish between a finger's press and its release.
    const old = buttons();
    const wanted = cards.map(
      (card) => old.find((each) => each.dataset.key === card) ?? button(card),
    );
    if (wanted.length !== old.length || wanted.some((each, at) => each !== old[at]))
      fill(row, wanted);
    wanted.forEach(dress);
    mark();
    if (hadFocus) focusOn(current);
  }

  /** @param {string} card */
  function button(card) {
    return h("button", {
      class: "hand-card",
      "data-key": card,
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        byMouse = event.pointerType === "mouse";
      },
      onclick: (/** @type {MouseEvent} */ event) => choose(card, byMouse && event.detail === 2),
    });
  }

  /**
   * @param {HTMLElement} element
   * @param {number} place
   */
  function dress(element, place) {
    const card = state.cards[place];
    const [why, face] = [refusal(card), state.face(card)];
    element.classList.toggle("refused", Boolean(why));
    element.classList.toggle("idle", !state.limit);
    element.setAttribute("aria-disabled", String(Boolean(why) || !state.limit));
    if (why) element.setAttribute("aria-description", why);
    else element.removeAttribute("aria-description");
    if (!face.isEqualNode(element.firstChild)) fill(element, face);
  }

  function mark() {
    for (const each of buttons()) {
      each.setAttribute("aria-pressed", String(selected.includes(each.dataset.key ?? "")));
      each.tabIndex = each.dataset.key === current ? 0 : -1;
    }
  }

  /** @param {string | undefined} card */
  function focusOn(card) {
    current = card ?? current;
    mark();
    buttons()[state.cards.indexOf(current)]?.focus({ preventScroll: true });
  }

  /**
   * @param {string} card
   * @param {boolean} confirming
   */
  function choose(card, confirming) {
    if (!state.limit) return;
    current = card;
    const why = refusal(card);
    if (why) {
      void shake(buttons()[state.cards.indexOf(card)]);
      onRefuse(why);
    } else if (!selected.includes(card)) select([...selected, card].slice(-state.limit));
    else if (confirming && selected.length === state.limit) onConfirm();
    else select(selected.filter((other) => other !== card));
  }

  /** @param {string[]} cards */
  function select(cards) {
    selected = cards;
    mark();
    sound("tap");
    onChange();
  }

  /** @param {KeyboardEvent} event */
  function pressKey(event) {
    const { cards } = state;
    const card = /** @type {HTMLElement} */ (event.target).dataset.key ?? current;
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (step) focusOn(cards.at((cards.indexOf(card) + step) % cards.length));
    else if (event.key === "Home") focusOn(cards[0]);
    else if (event.key === "End") focusOn(cards.at(-1));
    else if (event.key === "Escape" && selected.length) select([]);
    else if (event.key !== "Enter") return;
    else if (!event.repeat) choose(card, true);
    event.preventDefault();
  }

  return {
    element,
    update,
    /** The selected cards, in the hand's order. */
    selected: () => state.cards.filter((card) => selected.includes(card)),
    clear() {
      selected = [];
      mark();
    },
    /** Focus a card that can be chosen. */
    focus: () => focusOn([current, ...state.cards].find((card) => !refusal(card))),
  };
}
