/** `#/example/RECORD`: a link that carries a whole record in base64url, as a lab report's do. */

/** @import { Screen } from "../types.js" */
import { go } from "../router.js";
import { opened } from "./records.js";

/** @param {string} packed */
function unpacked(packed) {
  try {
    return atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  } catch {
    return packed; // For the viewer to refuse, as it would a damaged file.
  }
}

/** @type {Screen} */
export async function showExample(_root, _signal, packed = "") {
  opened.file = new File([unpacked(packed)], "example.json", { type: "application/json" });
  await go("replay", { replace: true });
}
