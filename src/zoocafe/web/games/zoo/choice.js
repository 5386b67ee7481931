/** The move that the player is putting together, and the buttons and notes that go with it. */

import { h } from "../../kit/dom.js";
import { createHand } from "../../kit/hand.js";
import { icon } from "../../kit/icons.js";
import { sound } from "../../kit/sound.js";
import { sentence } from "../../kit/words.js";
import { GAME, speciesOf, ui, zooCard } from "./cards.js";
import { planner } from "./planner.js";

/** @import { TableContext } from "../../kit/types.js" */
/** @import { HousePreview } from "./planner.js" */
/** @import { Mine, Zoo, ZooView } from "./scene.js" */

export class Choice {
  /** @type {ZooView | null} The view being decided on, if there is a decision to make. */
  view = null;
  /** @type {string[]} */
  #legal = [];
  /** @type {string | null} The column to lock, while the player is setting up a lock. */
  #locking = null;
  /** @type {string[]} The new species, in the order tried so far. */
  #order = [];
  #context;
  #redraw;

  /**
   * @param {TableContext} context
   * @param {(moving?: boolean) => void} redraw
   */
  constructor(context, redraw) {
    this.#context = context;
    this.#redraw = redraw;
    this.hand = createHand({
      onChange: () => redraw(),
      onConfirm: () => this.#confirm(),
      onRefuse: (why) => context.tell(why),
    });
  }

  /**
   * Move on to a new position, keeping whatever was half chosen and is still allowed.
   * @param {ZooView} view
   * @param {string[]} legal
   */
  offer(view, legal) {
    this.view = legal.length ? view : null;
    this.#legal = legal;
    if (!this.view?.previews[`lock ${this.#locking}`]) this.#locking = null;
    if (!legal.includes(this.#housing)) this.#order = view.table.arriving?.new_species ?? [];
  }

  /** @param {Mine} mine */
  drawHand({ hand, trumps }) {
    const { view } = this;
    const limits = { discard: view?.options.discards, play: 1 };
    this.hand.update({
      cards: hand,
      face: (card) => zooCard(card, { trump: trumps.includes(card) }),
      limit: view?.phase === "discard" || view?.phase === "play" ? limits[view.phase] : 0,
      refusal: (card) => (this.#locking ? null : this.#refusal(`play ${card}`)),
    });
  }

  /** @returns {{zoo: Zoo, onPick: (species: string) => void} | null} the zoo if locked as planned */
  get lockPreview() {
    const preview = this.view?.previews[`lock ${this.#locking}`];
    return preview ? { zoo: preview.zoo, onPick: (species) => this.#lock(species) } : null;
  }

  /** The panel for ordering new columns, when that is the decision. */
  planner() {
    const { view } = this;
    if (!view?.table.arriving) return null;
    const zoo = view.table.zoos[view.table.arriving.seat];
    return planner(zoo, this.#order, view.previews[this.#housing], (place) => {
      const order = this.#order;
      this.#order = order.with(place - 1, order[place]).with(place, order[place - 1]);
      sound("tap");
      this.#redraw(true);
    });
  }

  /** What the chosen move would do, a line at a time. */
  notes() {
    const { view, lockPreview } = this;
    const [card] = this.hand.selected();
    if (!view) return [];
    if (lockPreview) return lockNotes(lockPreview.zoo, view.options.enclosures);
    if (view.phase === "house")
      return houseNotes(view, view.previews[this.#housing], this.#context);
    if (view.phase !== "play" || !card || !view.table.trick.led) return [];
    return [ui(view.previews[`play ${card}`].takes_lead ? "play.beats" : "play.loses")];
  }

  buttons() {
    const { view } = this;
    if (!view) return [];
    const chosen = { chosen: this.hand.selected().length, count: view.options.discards };
    const confirm = {
      class: "button primary zoo-confirm",
      "data-key": "confirm",
      "aria-disabled": !this.#move,
      onclick: () => this.#confirm(),
    };
    return [
      ...(view.phase === "play" && view.options.lock ? [this.#lockButton()] : []),
      h("button", confirm, ui(this.#locking ? "lock" : `confirm.${view.phase}`, chosen)),
    ];
  }

  #lockButton() {
    const props = { class: "button zoo-lock", "data-key": "lock" };
    if (this.#locking) {
      const cancel = { "aria-label": ui("lock.cancel"), onclick: () => this.#lock(null) };
      return h("button", { ...props, ...cancel }, icon("close"));
    }
    const why = this.#atRisk ? this.#refusal(`lock ${this.#atRisk}`) : ui("lock.no_column");
    const onclick = () => {
      this.#context.tell(why ?? ui("lock.how"));
      if (!why) this.#lock(this.#atRisk);
    };
    const start = { "aria-disabled": Boolean(why), "aria-description": why, onclick };
    return h("button", { ...props, ...start }, icon("lock"), ui("lock"));
  }

  /** The column that would leave next, which is the first one offered for a lock. */
  get #atRisk() {
    const zoo = this.view?.table.zoos[this.view.seat ?? 0];
    return zoo?.next_out ?? zoo?.columns[0]?.species ?? null;
  }

  /** @param {string | null} species */
  #lock(species) {
    // A card picked to be played must not end up under a lock by accident, nor the other way.
    if (!species || !this.#locking) this.hand.clear();
    if (!species && this.view) this.#context.tell(this.#say(this.view.prompt));
    this.#locking = species;
    sound("tap");
    this.#redraw();
  }

  /** @param {import("../../kit/types.js").Message} message */
  #say(message) {
    return sentence(message, { game: GAME, names: this.#context.names, you: this.#context.you });
  }

  /** @param {string} start the first two words of a move */
  #refusal(start) {
    const message = this.view?.refusals[start];
    return message ? this.#say({ key: "ui.refusal", values: { why: message } }) : null;
  }

  get #housing() {
    return ["house", ...this.#order].join(" ");
  }

  /** The move as it stands, if it is whole. */
  get #move() {
    const phase = this.view?.phase;
    const verb = this.#locking ? `lock ${this.#locking}` : phase;
    const move = phase === "house" ? this.#housing : [verb, ...this.hand.selected()].join(" ");
    return this.#legal.includes(move) ? move : null;
  }

  #confirm() {
    const move = this.#move;
    if (move) void this.#context.play(move);
    else this.#context.tell(ui(this.#locking ? "lock.how" : "choose_first"));
  }
}

/**
 * @param {Zoo} zoo
 * @param {number} enclosures
 */
function lockNotes({ columns, next_out }, enclosures) {
  const next = columns.length === enclosures && columns.find((each) => each.species === next_out);
  const locked = columns.find((column) => column.locked);
  return [ui("lock.keeps", locked), next ? ui("lock.next_out", next) : ui("lock.nothing_out")];
}

/**
 * @param {ZooView} view
 * @param {HousePreview} preview
 * @param {TableContext} context
 */
function houseNotes(view, { zoo, leaving, leaving_points: points, to, trump }, context) {
  const species = [...new Set(leaving.map(speciesOf))];
  const key = to === null ? "house.to_ex" : "house.to_zoo";
  return [
    leaving.length ? ui(key, { species, points, to }, context) : ui("house.all_stay"),
    ui(trump === view.table.trump ? "house.worth" : "house.trump", { points: zoo.points, trump }),
  ];
}
