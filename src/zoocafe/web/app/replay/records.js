/** Records as files: opening one, and saving one. */

import { h } from "../../kit/dom.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { go } from "../router.js";
import { button } from "../widgets.js";

const DOWNLOAD_MS = 60_000;

/** @type {{file?: File}} The record that `#/replay` shows. It lasts as long as the page. */
export const opened = {};

/**
 * A button that asks for a record. A file dropped anywhere on the page does as well.
 * @param {AbortSignal} signal
 */
export function recordOpener(signal) {
  const open = (/** @type {File | undefined} */ file) => {
    if (!file) return;
    opened.file = file;
    void go("replay", { replace: location.hash === "#/replay" });
  };
  const onchange = () => open(input.files?.[0]);
  const input = h("input", { type: "file", accept: ".json,.jsonl", hidden: true, onchange });
  const drop = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  addEventListener("dragover", drop, { signal });
  addEventListener("drop", drop, { signal });
  return [button(t("ui.record.open"), () => input.click(), { icon: "folder" }), input];
}

/**
 * @param {string} game
 * @param {Blob} record
 */
export function saveRecord(game, record) {
  const now = new Date();
  now.setMinutes(now.getMinutes() - now.getTimezoneOffset());
  const stamp = now.toISOString().slice(0, 16).replace("T", "-").replace(":", "");
  const download = record instanceof File ? record.name : `${game}-${stamp}.json`;
  const href = URL.createObjectURL(record);
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** @param {string} table */
export async function fetchRecord(table) {
  const record = await call("GET", `tables/${table}/record`);
  return new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" });
}
