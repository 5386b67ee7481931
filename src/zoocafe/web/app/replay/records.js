/** Records as files: opening one, and saving one. */

import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { fileOpener, saveFile } from "../files.js";
import { go } from "../router.js";

/** @type {{file?: File}} The record that `#/replay` shows. It lasts as long as the page. */
export const opened = {};

/** @param {AbortSignal} signal */
export function recordOpener(signal) {
  const open = (/** @type {File} */ file) => {
    opened.file = file;
    void go("replay", { replace: location.hash === "#/replay" });
  };
  return fileOpener(t("ui.record.open"), ".json,.jsonl", open, signal);
}

/**
 * @param {string} game
 * @param {Blob} record
 */
export function saveRecord(game, record) {
  const now = new Date();
  now.setMinutes(now.getMinutes() - now.getTimezoneOffset());
  const stamp = now.toISOString().slice(0, 16).replace("T", "-").replace(":", "");
  saveFile(record instanceof File ? record.name : `${game}-${stamp}.json`, record);
}

/** @param {string} table */
export async function fetchRecord(table) {
  const record = await call("GET", `tables/${table}/record`);
  return new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" });
}
