/** A modal dialog with a title and a way out. */

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

/**
 * Open a sheet. It leaves the page when closed: by its button, Escape, a tap outside or `close()`.
 * @param {string} title
 * @param {import("./dom.js").Child[]} children
 */
export function openSheet(title, ...children) {
  const close = h(
    "button",
    { class: "button quiet round", "aria-label": t("ui.kit.close"), onclick: () => sheet.close() },
    icon("close"),
  );
  const header = h("header", null, h("h2", null, title), close);
  const sheet = h("dialog", { class: "sheet", "aria-label": title }, header, ...children);
  sheet.addEventListener("close", () => sheet.remove());
  sheet.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = sheet.getBoundingClientRect();
    if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
  });
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}
