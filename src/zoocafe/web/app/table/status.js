import { fill, h } from "../../kit/dom.js";
import { announce } from "../widgets.js";
import { Countdown } from "./others/countdown.js";

const NOTE_MS = 4500;
/** In half-width characters: more than this needs three small lines on a phone. */
const LONG_TEXT = 66;

/** The one line that says whose turn it is and what to do, with at most one button. */
export class StatusLine {
  #text = h("p", { class: "status-text" });
  clock = new Countdown();
  #slot = h("span", { class: "status-action" });
  element = h("div", { class: "status" }, this.#text, this.clock.element, this.#slot);
  #said = "";
  #noteTimer = 0;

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
