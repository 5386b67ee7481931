/** @import { Screen } from "./types.js" */
import { t } from "../kit/words.js";
import { addTokens, keepInHistory } from "./store.js";
import { explain, showTrouble } from "./widgets.js";

/** @type {Record<string, () => Promise<Screen>>} */
let screens = {};
let showing = new AbortController();

/** @param {typeof screens} all by the first word of the address, each loaded when first needed */
export function startRouter(all) {
  screens = all;
  addEventListener("hashchange", () => void redraw());
  return redraw();
}

/**
 * @param {string} path such as "table/ID"
 * @param {{replace?: boolean}} [how] `replace` leaves the present address out of the history
 */
export function go(path, { replace = false } = {}) {
  if (replace) keepInHistory(`#/${path}`);
  else history.pushState(null, "", `#/${path}`);
  return redraw();
}

/** Take the tokens of a private link, and leave them in neither the address bar nor Back. */
export function takePrivateLink() {
  const [, table, rest] = location.hash.match(/^#\/table\/([\w-]+)\/seat\/(.*)/) ?? [];
  if (!table) return;
  addTokens(table, rest.match(/[\w-]+/g) ?? []);
  keepInHistory(`#/table/${table}`);
}

/** Build the present address's screen afresh. */
export async function redraw() {
  takePrivateLink();
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
  const [name = "", ...path] = location.hash.replace(/^#\/?/, "").split("/");
  keepInHistory();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  try {
    if (!Object.hasOwn(screens, name)) return showTrouble(root, t("ui.error.no_page"));
    const screen = await screens[name]();
    if (!signal.aborted) await screen(root, signal, ...path);
  } catch (error) {
    if (!signal.aborted) showTrouble(root, explain(error));
  }
}
