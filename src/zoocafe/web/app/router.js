/** @import { Screen } from "./types.js" */
import { onSheets, topSheet } from "../kit/sheet.js";
import { t } from "../kit/words.js";
import { addTokens, keepInHistory } from "./device/store.js";
import { explain, showTrouble } from "./widgets.js";

/** @type {Record<string, () => Promise<Screen>>} */
let screens = {};
let showing = new AbortController();
let shownAddress = "";

/** @param {typeof screens} all by the first word of the address, each loaded when first needed */
export function startRouter(all) {
  screens = all;
  addEventListener("hashchange", () => void redraw());
  addEventListener("popstate", stepBack);
  onSheets(catchBack);
  return redraw();
}

/** The parts of the address, such as ["table", ID]. A chat app may have added a query to it. */
export function shownPath() {
  return location.hash.replace(/^#\/?|\?.*/g, "").split("/");
}

/**
 * An open sheet gets a history entry of its own, for Back to take. Closing it in another way leaves
 * the entry for the next sheet, since `history.back()` would race with whatever follows.
 */
function catchBack() {
  const { state } = history;
  if (!topSheet() || state?.sheet === "open") return;
  try {
    history.replaceState({ ...state, sheet: "beneath" }, "");
    history.pushState({ ...state, sheet: "open" }, "");
  } catch {
    // Safari limits how often the history may change. Back then leaves the screen.
  }
}

/** Back from a sheet's entry closes the sheet. If none is open, it goes on to the last screen. */
function stepBack() {
  if (location.hash !== shownAddress || history.state?.sheet !== "beneath") return;
  keepInHistory();
  const sheet = topSheet();
  if (sheet) sheet.close();
  else history.back();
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

/** Some apps percent-encode a link's slashes, or its `#`, which then ends up in the query. */
export function mendAddress() {
  const mended = location.href.replace(/(#|%23)(\/|%2F).*/i, (path) =>
    path.replace(/^%23/, "#").replace(/%2F/gi, "/"),
  );
  if (mended !== location.href) keepInHistory(mended);
}

/** Take the tokens of a private link, and leave them in neither the address bar nor Back. */
export function takePrivateLink() {
  const [, table, rest] = location.hash.match(/^#\/table\/([\w-]+)\/seat\/([^?]*)/) ?? [];
  if (!table) return;
  addTokens(table, rest.match(/[\w-]+/g) ?? []);
  keepInHistory(`#/table/${table}`);
}

/** Build the present address's screen afresh. */
export async function redraw() {
  mendAddress();
  takePrivateLink();
  showing.abort();
  showing = new AbortController();
  const { signal } = showing;
  const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
  const [name = "", ...path] = shownPath();
  shownAddress = location.hash;
  keepInHistory();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  dispatchEvent(new Event("screenchange"));
  try {
    if (!Object.hasOwn(screens, name)) return showTrouble(root, t("ui.error.no_page"));
    const screen = await screens[name]();
    if (!signal.aborted) await screen(root, signal, ...path);
  } catch (error) {
    if (!signal.aborted) showTrouble(root, explain(error));
  }
}
