import { fill, h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { glyph } from "../icons.js";
import { announce } from "../widgets.js";

const NOTE_MS = 4500;
const URGENT_SECONDS = 10;
/** In half-width characters: more than this needs three small lines on a phone. */
const LONG_TEXT = 66;

/** The one line that says whose turn it is and what to do, with at most one button. */
export class StatusLine {
  #text = h("p", { class: "status-text" });
  #clock = h("span", { class: "chip status-clock", role: "timer", hidden: true });
  #slot = h("span", { class: "status-action" });
  element = h("div", { class: "status" }, this.#text, this.#clock, this.#slot);
  #said = "";
  #noteTimer = 0;
  #clockTimer = 0;

  /** @param {string} text */
  say(text) {
    if (text === this.#said) return;
    this.#said = text;
    this.#write(text, false);
  }

  /**
   * Say something for a moment, then go back.
   * @param {string} text
   */
  note(text) {
    this.#write(text, true);
    announce(text);
    this.#noteTimer = setTimeout(() => this.#write(this.#said, false), NOTE_MS);
  }

  /** @param {HTMLElement | null} button */
  offer(button) {
    if (button !== this.#slot.firstChild) fill(this.#slot, button);
  }

  /** @param {number | null} deadline when the turn runs out, by this device's clock */
  countDown(deadline) {
    clearTimeout(this.#clockTimer);
    this.#clock.hidden = deadline === null;
    if (deadline === null) return;
    const ms = Math.max(0, deadline - Date.now());
    const left = Math.ceil(ms / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    this.#clock.classList.toggle("urgent", left <= URGENT_SECONDS);
    this.#clock.setAttribute("aria-label", t("ui.turn.left", { seconds: left }));
    fill(this.#clock, glyph("clock"), time);
    if (left) this.#clockTimer = setTimeout(() => this.countDown(deadline), ms % 1000 || 1000);
  }

  clear() {
    this.#said = "";
    this.#write("", false);
    this.offer(null);
  }

  /**
   * @param {string} text
   * @param {boolean} passing
   */
  #write(text, passing) {
    clearTimeout(this.#noteTimer);
    const wide = text.match(/[\u3000-\uffff]/g)?.length ?? 0;
    this.#text.textContent = text;
    this.#text.classList.toggle("long", text.length + wide > LONG_TEXT);
    this.element.classList.toggle("noting", passing);
  }
}
