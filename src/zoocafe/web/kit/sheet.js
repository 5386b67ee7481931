/** A modal dialog with a title and a way out. */

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

const sheets = new EventTarget();
const changed = () => sheets.dispatchEvent(new Event("change"));

/**
 * Run whenever a sheet has opened or closed.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSheets(listener, signal) {
  sheets.addEventListener("change", listener, { signal });
}

/** The open sheet that is in front of any others. */
export function topSheet() {
  return [...document.querySelectorAll("dialog")].findLast((sheet) => sheet.open);
}

/**
 * A signal that lasts as long as a sheet is open.
 * @param {HTMLDialogElement} sheet
 */
export function whileOpen(sheet) {
  const open = new AbortController();
  sheet.addEventListener("close", () => open.abort());
  return open.signal;
}

/**
 * Keep a sheet in front of any that opens by itself later, as a game's result does.
 * @param {HTMLDialogElement} sheet
 */
export function keepInFront(sheet) {
  onSheets(() => {
    if (!sheet.open || topSheet() === sheet) return;
    // Moving a dialog takes it out of the top layer without closing it.
    document.body.append(sheet);
    sheet.removeAttribute("open");
    sheet.showModal();
    changed();
  }, whileOpen(sheet));
}

/**
 * Open a sheet. It leaves the page when closed: by its button, Escape, Back, a tap outside or
 * `close()`.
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
  sheet.addEventListener("close", () => {
    sheet.remove();
    changed();
  });
  sheet.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
    const { left, right, top, bottom } = sheet.getBoundingClientRect();
    if (target === sheet && (x < left || x > right || y < top || y > bottom)) sheet.close();
  });
  document.body.append(sheet);
  sheet.showModal();
  changed();
  return sheet;
}
