/** Links to share, as text and as a QR code. */

/** @import { Visit } from "../table/visit.js" */
import { fill, h, loadStyles, svg } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { catalogue } from "../catalogue.js";
import { glyph } from "../icons.js";
import { onSite } from "../transport.js";
import { actions, announce, button, toast } from "../widgets.js";

await loadStyles(import.meta.url, "sharing.css");

const COPIED_MS = 2500;
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\]|0\.0\.0\.0)$/;

/**
 * This page's address. One that means "this computer" is swapped for the server's on the network.
 * Its query has LINE open it in the real browser, since LINE's own keeps seats apart from that one.
 * @param {string} path
 */
function addressOf(path) {
  const base = (LOOPBACK.test(location.hostname) && catalogue.invite_base) || location.href;
  const url = new URL(`#/${path}`, base);
  url.search = "openExternalBrowser=1";
  return url;
}

/**
 * Over plain HTTP there is no clipboard API, but the older way still works.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 */
async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    const focused = document.activeElement;
    input.focus();
    input.setSelectionRange(0, input.value.length);
    const copied = document.execCommand("copy");
    if (copied && focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}

/** @param {string} text */
function qrCode(text) {
  const frame = h("div", { class: "qr", role: "img", "aria-label": t("ui.share.qr") });
  call("POST", "qr", { body: { text } }).then(
    ({ size, path }) =>
      fill(frame, svg("svg", { viewBox: `0 0 ${size} ${size}` }, svg("path", { d: path }))),
    () => frame.remove(),
  );
  return frame;
}

/**
 * @param {string} path
 * @param {{qr?: boolean, text?: string}} [parts] `text` goes before the link
 */
export function shareBox(path, { qr = true, text } = {}) {
  const { href, hostname } = addressOf(path);
  const props = { readonly: true, "aria-label": t("ui.share.link"), onfocus: () => input.select() };
  /** @type {HTMLInputElement | HTMLTextAreaElement} */
  const input = text
    ? h("textarea", { ...props, rows: 9 }, `${text}\n${href}`)
    : h("input", { ...props, type: "url", value: href });
  const copyLabel = () => [glyph("copy"), t(text ? "ui.share.copy_lines" : "ui.share.copy")];
  const copyButton = button(
    copyLabel(),
    async () => {
      if (!(await copy(input))) return toast(t("ui.share.by_hand"));
      fill(copyButton, icon("check"), t("ui.share.copied"));
      announce(t("ui.share.copied"));
      setTimeout(() => fill(copyButton, copyLabel()), COPIED_MS);
    },
    { look: "gold" },
  );
  // Closing the device's share menu counts as an error.
  const send = () => navigator.share({ text, url: href }).catch(() => {});
  const share = "share" in navigator && button(t("ui.share.send"), send, { icon: "share" });
  const command = !onSite && h("code", null, "zoocafe serve --host 0.0.0.0");
  return h(
    "div",
    { class: "share" },
    qr && qrCode(href),
    h("div", { class: "share-link" }, input, actions(copyButton, share)),
    LOOPBACK.test(hostname) && h("p", { class: "share-local" }, t("ui.share.local"), " ", command),
  );
}

/** @param {Visit} visit */
export function openInvitation({ id }) {
  openSheet(t("ui.share.watch"), h("p", null, t("ui.share.watch.help")), shareBox(`table/${id}`));
}

/**
 * The tokens travel in the link's fragment, which a browser never sends to a server.
 * @param {Visit} visit
 */
export function moveSeatButton({ id, tokens }) {
  const open = () =>
    openSheet(
      t("ui.share.move"),
      h("p", null, t("ui.share.move.help"), " ", h("b", null, t("ui.share.move.warning"))),
      shareBox(`table/${id}/seat/${tokens.join("/")}`),
    );
  return button(t("ui.share.move"), open, { look: "small", icon: "phone", "data-key": "move" });
}
