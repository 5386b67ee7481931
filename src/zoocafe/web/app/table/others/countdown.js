import { fill, h } from "../../../kit/dom.js";
import { t } from "../../../kit/words.js";
import { glyph } from "../../icons.js";

const URGENT_SECONDS = 10;

/** The time left, counted from what the server reports and never from the device's clock. */
export class Countdown {
  element = h("span", { class: "chip countdown", role: "timer", hidden: true });
  #timer = 0;

  /** @param {number | null} deadline by `performance.now()`; null hides the clock */
  runTo(deadline) {
    const { element } = this;
    clearTimeout(this.#timer);
    element.hidden = deadline === null;
    if (deadline === null) return;
    const ms = Math.max(0, deadline - performance.now());
    const left = Math.ceil(ms / 1000);
    const time = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    element.classList.toggle("urgent", left <= URGENT_SECONDS);
    element.setAttribute("aria-label", t("ui.turn.left", { seconds: left }));
    fill(element, glyph("clock"), time);
    if (left) this.#timer = setTimeout(() => this.runTo(deadline), ms % 1000 || 1000);
  }
}
