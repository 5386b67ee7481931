/** Records as files: opening one, and saving one. */

import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { fileOpener, saveFile } from "../device/files.js";
import { go } from "../router.js";

const KEPT = "zoocafe.record";
/** More than any one game's record, and well within what a tab may store. */
const MOST_KEPT_BYTES = 500_000;

/** @type {File | undefined} */
let opened;

/** The record that `#/replay` shows. The tab keeps it through a reload. */
export function openedRecord() {
  try {
    const kept = sessionStorage.getItem(KEPT);
    if (kept) opened ??= unpack(.../** @type {[string, string]} */ (JSON.parse(kept)));
  } catch {
    // Where storage is blocked, the record lasts as long as the page.
  }
  return opened;
}

/** @param {File} file */
async function keep(file) {
  opened = file;
  try {
    sessionStorage.removeItem(KEPT);
    if (file.size > MOST_KEPT_BYTES) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    sessionStorage.setItem(KEPT, JSON.stringify([packed, file.name]));
  } catch {
    // As above.
  }
}

/**
 * @param {string} packed a file in base64 or base64url
 * @param {string} name
 */
export function unpack(packed, name) {
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    return new File([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))], name);
  } catch {
    return new File([packed], name); // For the viewer to refuse, as it would a damaged file.
  }
}

/** @param {AbortSignal} signal */
export function recordOpener(signal) {
  const open = async (/** @type {File} */ file) => {
    await keep(file);
    await go("replay", { replace: location.hash === "#/replay" });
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

/**
 * @param {string} table
 * @param {"record" | "rival"} [whose] the table's own, or that of whoever sent its challenge
 */
export async function fetchRecord(table, whose = "record") {
  const record = await call("GET", `tables/${table}/${whose}`);
  return new Blob([`${JSON.stringify(record)}\n`], { type: "application/json" });
}
