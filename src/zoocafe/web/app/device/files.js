/** Files on the visitor's own device. */

import { h } from "../../kit/dom.js";
import { button } from "../widgets.js";

const DOWNLOAD_MS = 60_000;

/**
 * A button that asks for a file. One dropped anywhere on the page does as well.
 * @param {string} label
 * @param {string} extensions those that a computer's file dialog shows first
 * @param {(file: File) => unknown} open
 * @param {AbortSignal} signal
 * @param {string} [look]
 */
export function fileOpener(label, extensions, open, signal, look) {
  const onchange = () => {
    const file = input.files?.[0];
    input.value = ""; // Or choosing the same file again, once mended, would do nothing.
    if (file) open(file);
  };
  // iOS greys out, with no way round, any file whose extension it doesn't know, such as .toml.
  const accept = navigator.maxTouchPoints ? null : extensions;
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  const drop = (/** @type {DragEvent} */ event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) open(file);
  };
  addEventListener("dragover", drop, { signal });
  addEventListener("drop", drop, { signal });
  return [button(label, () => input.click(), { icon: "folder", look }), input];
}

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
