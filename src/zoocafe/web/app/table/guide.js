/** The tips of a guided game: each is shown once, beside what it speaks of. */

/** @import { Lesson, Moment, Tip } from "../../kit/types.js" */
/** @import { Stage } from "./stage.js" */
import { picture } from "../../kit/card.js";
import { h } from "../../kit/dom.js";
import { setSkipping } from "../../kit/motion.js";
import { sentence, t } from "../../kit/words.js";
import { knownTable, noteTable } from "../device/store.js";
import { button, deferred } from "../widgets.js";

const MARGIN = 8;

export class Guide {
  /** @type {(() => void) | undefined} Closes the tip that is up. */
  #close;
  #reading = Promise.resolve();
  /** Rises whenever the tips are withdrawn, which cancels those queued for a past decision. */
  #epoch = 0;
  #id;
  #lesson;
  #stage;

  /**
   * @param {string} id the table, which has tips only if it was made for a lesson
   * @param {Lesson} lesson
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(id, lesson, stage, signal) {
    this.#id = id;
    this.#lesson = knownTable(id).tips ? lesson : undefined;
    this.#stage = stage;
    signal.addEventListener("abort", () => {
      this.#lesson = undefined;
      this.withdraw();
    });
  }

  get speaking() {
    return Boolean(this.#close);
  }

  /**
   * Show each new tip for this moment, and wait until it has been read.
   * @param {Moment} moment
   */
  async advise(moment) {
    const tips = this.#lesson?.tips ?? [];
    const epoch = this.#epoch;
    const seen = () => knownTable(this.#id).tips ?? [];
    for (const tip of tips) {
      if (seen().includes(tip.id) || !tip.when(moment)) continue;
      while (this.speaking) await this.#reading;
      if (!this.#lesson || (epoch !== this.#epoch && !moment.event)) return;
      this.#reading = this.#show(tip, moment, (seen().length + 1) / tips.length);
      await this.#reading;
      noteTable(this.#id, { tips: [...seen(), tip.id] });
    }
  }

  /** Take the tips away, since the player has moved without reading them. */
  withdraw() {
    this.#epoch++;
    this.#close?.();
  }

  /**
   * @param {Tip} tip
   * @param {Moment} moment
   * @param {number} progress
   */
  #show(tip, moment, progress) {
    const stage = this.#stage;
    const { promise, resolve } = deferred();
    const values = { ...moment.view.options, ...moment.event, ...tip.values };
    const text = sentence({ key: tip.key, values }, stage.audience);
    const props = { look: "primary small", "data-proceed": true, "aria-describedby": "tip-text" };
    const proceed = button(t("ui.tip.ok"), () => this.#close?.(), props);
    const card = h(
      "section",
      { class: "tip", "aria-label": t("ui.tip"), "data-tip": tip.id },
      picture("logo"),
      h("p", { id: "tip-text" }, text),
      h("span", { class: "tip-progress", style: { "--done": progress } }),
      proceed,
    );
    const spot = h("div", { class: "tip-spot" });
    const before = stage.state;
    let frame = 0;
    const follow = () => {
      place(stage, card, spot, tip.highlight);
      frame = requestAnimationFrame(follow);
    };
    setSkipping(false);
    stage.main.append(spot, card);
    stage.state = "tip";
    follow();
    const giveBack = stage.lendFocus(proceed);
    this.#close = () => {
      this.#close = undefined;
      cancelAnimationFrame(frame);
      spot.remove();
      card.remove();
      stage.state = before;
      giveBack();
      resolve();
    };
    return promise;
  }
}

/**
 * Light up what a tip is about, and put the tip next to it on the side with more room.
 * @param {Stage} stage
 * @param {HTMLElement} card
 * @param {HTMLElement} spot
 * @param {string} [selector]
 */
function place(stage, card, spot, selector) {
  const room = stage.main.getBoundingClientRect();
  const boxes = [...(selector ? stage.board.querySelectorAll(selector) : [])]
    .map((element) => element.getBoundingClientRect())
    .filter((box) => box.width);
  const { offsetWidth: width, offsetHeight: height } = card;
  let [x, y] = [(room.width - width) / 2, (room.height - height) / 2];
  spot.classList.toggle("everywhere", !boxes.length);
  if (boxes.length) {
    const left = Math.min(...boxes.map((box) => box.left)) - room.left;
    const right = Math.max(...boxes.map((box) => box.right)) - room.left;
    const top = Math.min(...boxes.map((box) => box.top)) - room.top;
    const bottom = Math.max(...boxes.map((box) => box.bottom)) - room.top;
    const inset = [top, room.width - right, room.height - bottom, left];
    spot.style.inset = inset.map((gap) => `${Math.max(2, gap - 3)}px`).join(" ");
    x = (left + right - width) / 2;
    y = top > room.height - bottom ? top - height - 2 * MARGIN : bottom + 2 * MARGIN;
    const beside = [right + 2 * MARGIN, left - width - 2 * MARGIN].find(
      (at) => at >= MARGIN && at + width <= room.width - MARGIN,
    );
    const tall = bottom - top > room.height / 2 || y < 0 || y + height > room.height;
    if (tall && beside) [x, y] = [beside, (top + bottom - height) / 2];
  } else spot.style.inset = "0";
  card.style.left = `${Math.max(MARGIN, Math.min(x, room.width - width - MARGIN))}px`;
  card.style.top = `${Math.max(MARGIN, Math.min(y, room.height - height - MARGIN))}px`;
}
