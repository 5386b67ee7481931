/** The table: zoos around a clockwise road, the trick between them, the EX zone and the hand. */

import { cardBack, spread } from "../../kit/card.js";
import { fill, h, refresh } from "../../kit/dom.js";
import { drawIcon, icon } from "../../kit/icons.js";
import { glide } from "../../kit/motion.js";
import { lazyTable } from "../../kit/table.js";
import { t } from "../../kit/words.js";
import { GAME, ui, zooCard } from "./cards.js";
import { Choice } from "./choice.js";
import { exZone } from "./ex.js";
import { sceneOf } from "./scene.js";
import { showEx, showLastTrick, showZoo } from "./sheets.js";
import { playEvents } from "./story.js";
import { trickPlaces } from "./trick.js";
import { pens, tray } from "./zoos.js";

/** @import { GameEvent, TableContext } from "../../kit/types.js" */
/** @import { Scene, ZooView } from "./scene.js" */

const ONWARD = "M6 6l6 6-6 6M13 6l6 6-6 6";
/** More cards than this take two rows on a phone. */
const ONE_ROW = 8;

export const createTable = lazyTable((root, context, view) => new ZooTable(root, context, view));

export class ZooTable {
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #gone = new AbortController();
  #ex = h("div", { class: "zoo-ex", "data-home": true });
  #middle = h("div", { class: "zoo-middle", role: "group", "aria-label": ui("trick") });
  #notes = h("p", { class: "zoo-notes" });
  #preview = h("p", { class: "zoo-notes preview", "aria-live": "polite" });
  #buttons = h("div", { class: "zoo-buttons" });
  #hands = h("div", { class: "zoo-hands" });
  /** Holds what is shown over the zoos for a while: a new trump, or a round's arithmetic. */
  overlay = h("div", { class: "zoo-overlay" });

  /**
   * @param {HTMLElement} root
   * @param {TableContext} context
   * @param {ZooView} view
   */
  constructor(root, context, view) {
    this.context = context;
    this.view = view;
    this.scene = sceneOf(view);
    this.choice = new Choice(context, (moving) => {
      if (moving) void glide(this.#middle, () => this.draw(), { ms: 200 });
      else this.draw();
    });
    /** The seats clockwise, from the one at the foot of the table. */
    this.seats = view.scores.map((_, spot) => ((context.you ?? 0) + spot) % view.players);
    this.zoos = this.seats.map((seat, spot) => this.#zooFrame(seat, spot));
    const last = { class: "button zoo-last", "aria-label": ui("last") };
    const onclick = () => this.#open(showLastTrick(this.view, context));
    this.element = h(
      "div",
      { class: "zoo-table", "data-players": view.players },
      h(
        "section",
        { class: "zoo-ex-frame", "aria-label": ui("ex") },
        this.#ex,
        this.#closer(ui("ex"), () => showEx(this.scene, context.you)),
      ),
      h(
        "div",
        { class: "zoo-park" },
        h(
          "div",
          { class: "zoo-road" },
          this.zoos.map(({ sign }) => sign),
        ),
        this.zoos.map(({ frame }) => frame),
        this.#middle,
      ),
      this.#hands,
      h(
        "div",
        { class: "zoo-bar" },
        h("button", { ...last, onclick }, icon("history"), h("span", null, ui("last"))),
        this.#notes,
        this.#preview,
        this.#buttons,
      ),
      this.overlay,
    );
    root.append(this.element);
    // The page focuses `root` whenever it has nothing better to focus.
    root.addEventListener("focus", () => this.#takeFocus(), { signal: this.#gone.signal });
  }

  /**
   * @param {number} seat
   * @param {number} spot
   */
  #zooFrame(seat, spot) {
    const name = ui("zoo", { seat }, this.context);
    const body = h("div", { class: "zoo-body", "data-home": true });
    const gate = h("div", { class: "zoo-gate", "data-home": true });
    const score = h("span", { class: "zoo-score" });
    const held = h("span", { class: "zoo-held", role: "img" });
    const badge = h("span", { class: "zoo-owner" }, this.context.seatBadge(seat));
    const frame = h(
      "section",
      { class: "zoo-zoo", "data-spot": spot, "data-seat": seat, "aria-label": name },
      h("div", { class: "zoo-head" }, badge, held, score),
      body,
      this.#closer(name, () => showZoo(this.scene, seat, this.context)),
      gate,
    );
    frame.classList.toggle("yours", seat === this.context.you);
    const sign = h("span", { class: "zoo-sign", "data-spot": spot }, drawIcon(ONWARD));
    return { seat, frame, body, gate, score, held, sign };
  }

  /**
   * A button as large as its panel, which opens a closer look.
   * @param {string} name
   * @param {() => HTMLDialogElement} open
   */
  #closer(name, open) {
    const label = ui("closer", { name });
    return h("button", {
      class: "zoo-look",
      "aria-label": label,
      onclick: () => this.#open(open()),
    });
  }

  /** @param {HTMLDialogElement} sheet */
  #open(sheet) {
    this.#sheet = sheet;
  }

  /**
   * @param {ZooView} view
   * @param {string[]} legalMoves
   */
  show(view, legalMoves) {
    const wasDeciding = Boolean(this.choice.view);
    this.view = view;
    this.scene = sceneOf(view);
    this.choice.offer(view, legalMoves);
    this.overlay.replaceChildren();
    this.draw();
    if (!wasDeciding) this.#takeFocus();
  }

  /**
   * @param {GameEvent[]} events
   * @param {ZooView} view
   */
  async animate(events, view) {
    // Someone else's discard must not disturb a player who is still choosing their own.
    const undisturbed = events.every(
      ({ type, seat }) => type === "discarded" && seat !== view.seat,
    );
    if (!undisturbed) {
      this.choice.offer(view, []);
      this.draw();
    }
    await playEvents(this, events, view);
  }

  destroy() {
    this.#gone.abort();
    this.#sheet?.close();
    this.element.remove();
  }

  /** Focus the decision's controls, unless the player has moved the focus elsewhere. */
  #takeFocus() {
    const focused = document.activeElement;
    const idle = focused?.contains(this.element) || this.#hands.contains(focused);
    if (!this.choice.view || !idle) return;
    const swap = this.#middle.querySelector("button");
    if (swap) swap.focus({ preventScroll: true });
    else this.choice.hand.focus();
  }

  draw() {
    const { scene, choice } = this;
    refresh(this.#ex, [scene.ex, scene.trump], () => exZone(scene.ex, scene.trump));
    this.#drawHands();
    const planner = choice.planner();
    for (const zoo of this.zoos) this.#drawZoo(zoo, Boolean(planner));
    fill(this.#middle, planner ?? this.#trick());

    const notes = choice.notes();
    const lines = (/** @type {string[]} */ all) => all.map((line) => h("span", null, line));
    refresh(this.#preview, notes, () => lines(notes));
    fill(this.#notes, lines(notes.length ? [] : progress(scene)));
    const buttons = choice.buttons();
    const looks = buttons.map((button) => button.outerHTML);
    refresh(this.#buttons, looks, () => buttons);
    this.element.classList.toggle("locking", Boolean(choice.lockPreview));
    this.element.classList.toggle("housing", Boolean(planner));
  }

  #trick() {
    const { scene } = this;
    if (scene.exiled.length) return tray(scene.exiled, ui("to_ex"));
    return !scene.migrating && trickPlaces(scene, this.seats, this.context);
  }

  /**
   * @param {ZooTable["zoos"][number]} parts
   * @param {boolean} planning
   */
  #drawZoo({ seat, frame, body, gate, score, held, sign }, planning) {
    const { scene, context } = this;
    const lock = seat === context.you ? this.choice.lockPreview : null;
    const zoo = lock?.zoo ?? scene.zoos[seat];
    const how = { seat, onPick: lock?.onPick };
    refresh(body, [zoo, Boolean(lock)], () => pens(zoo, scene.options.enclosures, how));
    const waiting = planning ? [] : scene.gates[seat];
    refresh(
      gate,
      waiting,
      () => waiting.length > 0 && tray(waiting, ui("to_zoo", { seat }, context)),
    );
    const [points, count] = [scene.live_scores[seat], scene.hand_sizes[seat]];
    refresh(score, points, () => [h("b", null, points), t("ui.points.unit", {}, GAME)]);
    refresh(held, count, () => [cardBack(GAME), count]);
    held.setAttribute("aria-label", ui("held", { count }));
    frame.classList.toggle("active", scene.active.includes(seat));
    sign.classList.toggle("busy", scene.road === seat);
  }

  #drawHands() {
    const { scene, choice, context } = this;
    const mine = context.you === null ? null : scene.hands[context.you];
    this.element.dataset.hands = this.view.open ? "open" : mine ? "mine" : "none";
    if (this.view.open) {
      refresh(this.#hands, scene.hands, () => this.seats.map((seat) => this.#openHand(seat)));
    } else if (mine) {
      refresh(this.#hands, "mine", () => choice.hand.element);
      this.#hands.classList.toggle("many", mine.hand.length > ONE_ROW);
      choice.drawHand(mine);
    } else refresh(this.#hands, "none", () => null);
  }

  /** @param {number} seat */
  #openHand(seat) {
    const { hand = [], trumps = [] } = this.scene.hands[seat] ?? {};
    const name = ui("seat", { seat }, this.context);
    const cards = hand.map((card) => zooCard(card, { trump: trumps.includes(card) }));
    return h(
      "div",
      { class: "zoo-open-hand", role: "group", "aria-label": name },
      h("span", { class: "zoo-place-name" }, name),
      spread(cards),
    );
  }
}

/** @param {Scene} scene */
function progress({ round, options, tricks, tricks_played: played, trump }) {
  const { rounds } = options;
  const lines = [
    round > rounds ? ui("progress.extra") : rounds > 1 && ui("progress.round", { round, rounds }),
    trump && played < tricks && ui("progress.trick", { trick: played + 1, tricks }),
  ];
  return lines.filter((line) => typeof line === "string");
}
