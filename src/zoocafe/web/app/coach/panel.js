/** Where the coach speaks: beside the table where there is room, and else in a sheet. */

/** @import { Stage } from "../table/stage.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { button } from "../widgets.js";

export const roomy = matchMedia("(min-width: 1000px) and (min-height: 560px)");

export class Panel {
  isOpen = false;
  /** @type {HTMLDialogElement | undefined} */
  #sheet;
  #stage;
  #parts;

  /**
   * @param {Stage} stage
   * @param {{title: string, body: HTMLElement, look?: string}} parts `look` is its sheet's class
   * @param {AbortSignal} signal
   */
  constructor(stage, parts, signal) {
    this.#stage = stage;
    this.#parts = parts;
    roomy.addEventListener("change", () => this.isOpen && this.open(), { signal });
  }

  open() {
    const { title, body, look } = this.#parts;
    this.close();
    this.isOpen = true;
    if (roomy.matches) {
      const props = { look: "quiet round", "aria-label": t("ui.kit.close") };
      const close = button(icon("close"), () => this.close(), props);
      const header = h("header", null, h("h2", null, title), close);
      this.#stage.dock(h("aside", { class: "review-dock", "aria-label": title }, header, body));
      return;
    }
    const sheet = openSheet(title, body);
    if (look) sheet.classList.add(look);
    sheet.addEventListener("close", () => sheet === this.#sheet && this.close());
    this.#sheet = sheet;
  }

  close() {
    this.#sheet?.close();
    this.#sheet = undefined;
    this.#stage.dock(null);
    this.isOpen = false;
  }
}
