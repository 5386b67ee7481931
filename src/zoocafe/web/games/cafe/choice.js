/** The move that the player is putting together: cards from the hand, and a partner or a café. */

import { h } from "../../kit/dom.js";
import { createHand } from "../../kit/hand.js";
import { sound } from "../../kit/sound.js";
import { splitCard } from "../../kit/words.js";
import { cafeCard, said, ui } from "./cards.js";
import { answerIcon, bonusTag } from "./counter/trade.js";

/** @import { TableContext, View } from "../../kit/types.js" */
/** @import { Skills } from "./scene.js" */
/** @import { SkillPreview } from "./shop.js" */

/** @typedef {{stakes: Record<string, number>, skills: string[], unused: string[]}} BidPreview */

/**
 * A café to claim or to assist, or a partner, who is chosen by their café.
 * @typedef {object} Target
 * @property {string} word how a move names it
 * @property {string} cafe
 * @property {string | null} refusal
 * @property {boolean} chosen
 */

const DOUBLE_TAP_MS = 500;

export class Choice {
  /** @type {View | null} The view being decided on, if there is a decision to make. */
  view = null;
  /** @type {string[]} */
  #legal = [];
  /** @type {string | null} */
  #target = null;
  #playedAt = 0;
  #handDrawn = "";
  #context;
  #redraw;

  /**
   * @param {TableContext} context
   * @param {() => void} redraw
   * @param {() => void} askForTarget
   */
  constructor(context, redraw, askForTarget) {
    this.#context = context;
    this.#redraw = redraw;
    this.hand = createHand({
      onChange: () => {
        this.#aim();
        redraw();
      },
      onConfirm: () => (this.#move ? this.#confirm() : askForTarget()),
      onRefuse: (why) => context.tell(why),
    });
  }

  /**
   * Move on to a new position, keeping whatever was half chosen and is still allowed.
   * @param {View} view
   * @param {string[]} legal
   */
  offer(view, legal) {
    this.view = legal.length ? view : null;
    this.#legal = legal;
    this.#aim();
  }

  /** Let go of a target that isn't allowed, and take one that is the only choice. */
  #aim() {
    const allowed = this.targets.filter(({ refusal }) => !refusal).map(({ word }) => word);
    if (!allowed.includes(this.#target ?? "")) this.#target = null;
    if (allowed.length === 1) [this.#target] = allowed;
  }

  /**
   * @param {string[]} cards
   * @param {Skills} skills
   */
  drawHand(cards, skills) {
    const phase = this.view?.phase ?? "";
    const state = String([phase, cards, phase === "bid" && this.hand.selected()]);
    if (state === this.#handDrawn) return;
    this.#handDrawn = state;
    const one = ["open", "offer", "reply", "assist"].includes(phase);
    this.hand.update({
      cards,
      face: (card) => cafeCard(card, { skills }),
      limit: phase === "bid" ? this.#longestBid : Number(one),
      refusal: (card) =>
        phase === "bid" ? this.#bidRefusal(card) : this.#refusal(`${phase} ${card}`),
    });
    this.#aim();
  }

  get #longestBid() {
    return Math.max(0, ...this.#legal.map((move) => move.split(" ").length - 1));
  }

  /**
   * Why no legal bid has a card as well as those chosen. Where one is the most, it replaces them.
   * @param {string} card
   */
  #bidRefusal(card) {
    const cards = [...this.hand.selected(), card];
    const fits = this.#legal.some((move) => cards.every((each) => move.split(" ").includes(each)));
    return fits || this.#longestBid < 2 ? null : ui("refusal", { why: said("illegal.bid_suit") });
  }

  /** @returns {string | undefined} */
  get card() {
    return this.view ? this.hand.selected()[0] : undefined;
  }

  /** The café that the selected opening card asks for. */
  get wanted() {
    return this.view?.phase === "open" && this.card ? splitCard(this.card).suit : null;
  }

  /** @returns {Target[]} */
  get targets() {
    const { view } = this;
    if (!view) return [];
    const { phase, table, seat, players } = view;
    const target = (/** @type {string} */ word, cafe = word) => {
      const refusal = this.#refusal(`${phase} ${word}`);
      return { word, cafe, refusal, chosen: word === this.#target };
    };
    if (phase === "offer") {
      const others = Array.from({ length: players - 1 }, (_, n) => ((seat ?? 0) + n + 1) % players);
      return others.map((other) => target(String(other), table.holds[other]));
    }
    // Where a skill may go depends on its card.
    const moves = this.#legal.filter((move) => !this.card || move.includes(` ${this.card} `));
    const named = (/** @type {string} */ cafe) => moves.some((move) => move.endsWith(` ${cafe}`));
    return Object.keys(table.cafes)
      .filter(named)
      .map((cafe) => target(cafe));
  }

  /** @param {string} cafe */
  targetAt(cafe) {
    return this.targets.find((target) => target.cafe === cafe);
  }

  /**
   * Choose a target. As in the hand, Enter or a double click on the chosen one confirms.
   * @param {Target} target
   * @param {MouseEvent} event
   */
  pick({ word, refusal }, event) {
    const doubleClick =
      event.detail === 2 && "pointerType" in event && event.pointerType === "mouse";
    if (refusal) this.#context.tell(refusal);
    else if (word === this.#target && (doubleClick || !event.detail)) this.#confirm();
    else {
      this.#target = word;
      sound("tap");
      this.#redraw();
    }
  }

  /** @returns {BidPreview | undefined} */
  get bidPreview() {
    return this.view?.phase === "bid" ? this.view.previews[this.#move ?? ""] : undefined;
  }

  /**
   * What the selected card's skill would do to a café.
   * @param {string} cafe
   * @returns {SkillPreview | undefined}
   */
  skillAt(cafe) {
    return this.view?.previews[`assist ${this.card} ${cafe}`];
  }

  /** @param {string} cafe */
  skillPreview(cafe) {
    return cafe === this.#target ? this.skillAt(cafe) : undefined;
  }

  buttons() {
    const { view } = this;
    if (!view) return [];
    // A new button can appear under a finger that is still tapping the last one.
    const once = (/** @type {() => void} */ act) => (/** @type {MouseEvent} */ event) => {
      if (event.detail < 2 || event.timeStamp - this.#playedAt > DOUBLE_TAP_MS) act();
    };
    if (view.phase === "answer") {
      return ["refuse", "accept"].map((answer) => {
        const props = { class: ["button", answer === "accept" && "primary"], "data-key": answer };
        const onclick = once(() => this.#play(answer));
        const label = [answerIcon(answer), ui("answer", { answer })];
        return h("button", { ...props, onclick }, label, bonusTag(view.options[`${answer}_bonus`]));
      });
    }
    const count = this.hand.selected().length;
    const key = view.phase === "bid" && !count ? "no_bid" : view.phase;
    const props = { class: "button primary cafe-confirm", "data-key": "confirm" };
    const state = { "aria-disabled": !this.#move, onclick: once(() => this.#confirm()) };
    return [h("button", { ...props, ...state }, ui(`confirm.${key}`, { count }))];
  }

  /** @param {string} start the first two words of a move */
  #refusal(start) {
    const why = this.view?.refusals[start];
    return why ? ui("refusal", { why }, this.#context) : null;
  }

  /** The move as it stands, if it is whole. */
  get #move() {
    const phase = this.view?.phase;
    const parts = [...this.hand.selected(), ...(this.#target ? [this.#target] : [])];
    const move = [phase, ...(phase === "offer" ? parts.reverse() : parts)].join(" ");
    return this.#legal.includes(move) ? move : null;
  }

  #confirm() {
    const phase = this.view?.phase;
    if (this.#move) this.#play(this.#move);
    else if (phase !== "claim" && !this.card) this.#context.tell(ui("missing.card"));
    else this.#context.tell(ui(phase === "offer" ? "missing.partner" : "missing.cafe"));
  }

  /** @param {string} move */
  #play(move) {
    this.#playedAt = performance.now();
    void this.#context.play(move);
  }
}
