/** @import { GameEvent, View } from "../../kit/types.js" */
/** @import { Autoplayed } from "../../wire.js" */
/** @import { Stage } from "../table/stage.js" */
import { fill, h } from "../../kit/dom.js";
import { setSkipping } from "../../kit/motion.js";
import { t } from "../../kit/words.js";
import { sleep } from "../api.js";
import { glyph } from "../icons.js";
import { markAutoplayed } from "../table/autoplayed.js";
import { lineFor } from "../table/story.js";
import { iconButton } from "../widgets.js";

const BETWEEN_MOVES_MS = 350;
const HOLD_MS = 4000;

/** Steps through a replay's positions. One step forward is acted out; anything else jumps. */
export class Projector {
  /** @type {View[]} */
  #views = [];
  /** The position on the table, or -1 before the first is shown. */
  #shown = -1;
  #playing = false;
  #running = false;
  #slider = h("input", {
    type: "range",
    min: 0,
    "aria-label": t("ui.replay.position"),
    oninput: () => this.#seek(this.#slider.valueAsNumber),
  });
  #count = h("span", { class: "replay-count", "aria-hidden": true });
  #playButton = iconButton("play", t("ui.replay.play"), () => this.#toggle(), {
    look: "primary round",
  });
  /** @type {(place: number, eyes: number | null) => string | null} What to say of a position, if not its story. */
  remark = () => null;
  #stage;
  #mark;
  #signal;

  /**
   * @param {Stage} stage
   * @param {{place: number}} mark the position that is wanted
   * @param {AbortSignal} signal
   */
  constructor(stage, mark, signal) {
    this.#stage = stage;
    this.#mark = mark;
    this.#signal = signal;
    const steps = {
      first: () => this.#seek(0),
      back: () => this.#seek(mark.place - 1),
      next: () => this.#forward(),
      last: () => this.#seek(Infinity),
    };
    const step = (/** @type {keyof typeof steps} */ name) =>
      iconButton(name, t(`ui.replay.${name}`), steps[name]);
    const buttons = [step("first"), step("back"), this.#playButton, step("next"), step("last")];
    this.controls = [
      h("div", { class: "replay-steps" }, buttons),
      h("div", { class: "replay-track" }, this.#slider, this.#count),
    ];
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: steps.first,
      ArrowLeft: steps.back,
      ArrowRight: steps.next,
      End: steps.last,
      " ": () => this.#toggle(),
    };
    const press = (/** @type {KeyboardEvent} */ event) => {
      const own = `dialog, aside, select${event.key === " " ? ", button" : ""}`;
      const taken = event.target instanceof Element && event.target.closest(own);
      if (taken || event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      keys[event.key]();
    };
    addEventListener("keydown", press, { signal, capture: true });
  }

  /** @param {{frames: View[], autoplayed: Autoplayed[]}} replay a frame has only its own move's events */
  load({ frames, autoplayed }) {
    const events = frames.flatMap((frame) => frame.events);
    markAutoplayed(events, autoplayed);
    this.#views = frames.map((frame) => ({ ...frame, events: events.slice(0, frame.event_count) }));
    this.#slider.max = String(frames.length - 1);
    this.#shown = -1;
    this.#seek(this.#mark.place);
  }

  /** @param {number} place shown at once, even if it is the next */
  jump(place) {
    if (place === this.#shown + 1) this.#shown = -1;
    this.#seek(place);
  }

  #forward() {
    if (this.#stage.state === "holding") this.#stage.release();
    else this.#seek(this.#mark.place + 1);
  }

  #toggle() {
    const atEnd = this.#mark.place === this.#views.length - 1;
    if (!this.#playing && atEnd) this.#seek(0);
    this.#playing = !this.#playing;
    if (this.#playing) this.#stage.release();
    this.#drawControls();
    void this.#run();
  }

  /** @param {number} place */
  #seek(place) {
    this.#mark.place = Math.max(0, Math.min(place, this.#views.length - 1));
    this.#playing = false;
    if (this.#running) setSkipping(true);
    this.#stage.release();
    this.#drawControls();
    void this.#run();
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    while (!this.#signal.aborted) {
      if (this.#shown !== this.#mark.place) await this.#showWanted();
      else if (!this.#playing || this.#shown === this.#views.length - 1) break;
      else {
        await sleep(BETWEEN_MOVES_MS);
        if (this.#playing) this.#mark.place++;
      }
    }
    this.#running = this.#playing = false;
    setSkipping(false);
    this.#drawControls();
  }

  async #showWanted() {
    const stage = this.#stage;
    const views = this.#views;
    const { place } = this.#mark;
    const view = views[place];
    setSkipping(false);
    this.#drawControls();
    if (this.#shown < 0) this.#lay(view.seat);
    else if (place === this.#shown + 1) {
      stage.state = "animating";
      await stage.animate(view);
      if (views !== this.#views || this.#signal.aborted) return;
    }
    this.#shown = place;
    stage.show(view, []);
    stage.state = "waiting";
    const told = view.events.slice(views[place - 1]?.event_count ?? Infinity);
    const lineOf = (/** @type {GameEvent} */ event) => lineFor(event, stage.audience);
    const byBot = told[0]?.autoplayed && !view.winners;
    const last = byBot ? lineOf(told[0]) : told.map(lineOf).findLast(Boolean);
    stage.status.say(this.remark(place, view.seat) ?? last ?? t("ui.replay.start"));
  }

  /** @param {number | null} you */
  #lay(you) {
    const views = this.#views;
    const hold = async () => {
      const overtaken = this.#mark.place !== this.#shown + 1 || views !== this.#views;
      if (!overtaken) await this.#stage.awaitReader(this.#playing ? HOLD_MS : undefined);
    };
    this.#stage.lay({ you, memory: false, replay: true, play: async () => {}, hold });
  }

  #drawControls() {
    const [move, moves] = [this.#mark.place, this.#views.length - 1];
    const state = this.#playing ? "pause" : "play";
    this.#slider.value = String(move);
    this.#slider.style.setProperty("--played", `${(100 * move) / (moves || 1)}%`);
    this.#slider.setAttribute("aria-valuetext", t("ui.replay.move", { move, moves }));
    this.#count.textContent = `${move} / ${moves}`;
    this.#playButton.title = this.#playButton.ariaLabel = t(`ui.replay.${state}`);
    fill(this.#playButton, glyph(state));
  }
}
