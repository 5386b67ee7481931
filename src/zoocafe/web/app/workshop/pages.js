/**
 * The files and whole pages that routes give. A server's have addresses of their own. The static
 * site's come from its worker, and are given blob addresses.
 */

/** @import { GlyphName } from "../icons.js" */
import { h } from "../../kit/dom.js";
import { openSheet } from "../../kit/sheet.js";
import { t } from "../../kit/words.js";
import { Refusal } from "../api.js";
import { saveFile } from "../device/files.js";
import { onSite, request } from "../transport.js";
import { actions, button } from "../widgets.js";
import { linkOut } from "./parts.js";

/** A kept report may have come in a backup file, which anyone could have written. */
const NO_SCRIPTS = `<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'">`;
/** How a report links to the home page, from `api/lab/RUN/report`. */
const HOME = 'href="../../../';

/** @param {string} address under `api/` */
async function fetchFile(address) {
  const response = await request(address.replace("api/", ""));
  if (!response.ok) throw new Refusal(response.status, (await response.json()).message);
  return response.blob();
}

/**
 * A button that saves what a route gives, or else opens it in a new tab.
 * @param {string} label
 * @param {GlyphName} icon
 * @param {{download?: string, look?: string}} how
 */
export function routeButton(label, icon, { download, look }) {
  let address = "";

  async function deliver() {
    const file = await fetchFile(address);
    if (download) return saveFile(download, file);
    const href = URL.createObjectURL(file);
    if (window.open(href)) return;
    // After a wait, a browser opens a tab only for another tap.
    const again = linkOut(label, icon, { href }, "gold");
    const sheet = openSheet(
      t("workshop.ready"),
      h("p", null, t("workshop.ready.help")),
      actions(again),
    );
    again.addEventListener("click", () => sheet.close());
  }

  const link = onSite ? null : linkOut(label, icon, { download }, look);
  return {
    element: link ?? button(label, deliver, { icon, look }),
    /** @param {string} to */
    leadTo(to) {
      address = to;
      if (link) link.href = to;
    },
  };
}

/**
 * Where a frame or a link can find a run's report. Revoke it when it is no longer shown.
 * @param {string} run
 * @param {string} language
 */
export async function reportAddress(run, language) {
  const address = `api/lab/${run}/report?lang=${language}`;
  if (!onSite) return address;
  const page = (await (await fetchFile(address)).text())
    .replace(/^\s*(<!doctype html>)?/i, (start) => start + NO_SCRIPTS)
    .replaceAll(HOME, () => `href="${location.href.split("#")[0]}`);
  return URL.createObjectURL(new Blob([page], { type: "text/html; charset=utf-8" }));
}
