/** `#/example/RECORD`: a link that carries a whole record in base64url, as a lab report's do. */

/** @import { Screen } from "../types.js" */
import { unpack } from "./records.js";
import { showRecord } from "./replay.js";

/** @type {Screen} */
export function showExample(root, signal, packed = "") {
  return showRecord(root, signal, { key: packed, record: unpack(packed, "example.json") });
}
