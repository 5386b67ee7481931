/** What the static site adds to the page: news of its engine, and a part of Home. */

import { saveFile } from "../app/device/files.js";
import { floating } from "../app/floating.js";
import { homeParts } from "../app/home/home.js";
import { redraw } from "../app/router.js";
import { actions, button, explain, livePart, reasonOf, toast } from "../app/widgets.js";
import { fill, h } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { t } from "../kit/words.js";
import { makeBackup, restoreBackup } from "./backup.js";
import { engine } from "./engine.js";
import { updates } from "./updates.js";

export function startSite() {
  showEngine();
  homeParts.top.push(updateOffer);
  homeParts.foot.push(() => button(t("site.data"), openData, { icon: "download" }));
  void updates.start();
}

/** A strip at the foot of the screen while the engine loads, or while something is wrong. */
function showEngine() {
  const amount = h("span", { class: "engine-amount" });
  const bar = h("progress");
  const part = livePart(h("div", { class: "engine-news", role: "status" }));

  function retry() {
    if (engine.trouble === "replaced") return location.reload();
    engine.start();
    return redraw();
  }

  function draw() {
    const { state, trouble, download, awaited } = engine;
    // A screen that has nothing else to show gives the same reason.
    const told = state === "failed" && document.querySelector("#screen .notice.trouble");
    const why = trouble && !told && reasonOf({ key: `server.site.${trouble}`, values: {} });
    const stage = state === "ready" ? "more" : download ? "download" : "starting";
    const busy = !trouble && (download || state === "starting") && t(`site.engine.${stage}`);
    if (download) {
      const [done, total] = [download.done, download.total].map((n) => (n / 1e6).toFixed(1));
      amount.textContent = t("site.engine.amount", { done, total });
      bar.value = download.done / download.total;
    }
    bar.ariaLabel = busy || "";
    part.update([why, busy, awaited], () => {
      const again = state === "failed" && button(t("ui.error.again"), retry, { look: "small" });
      if (why) return h("div", { class: "request engine-trouble" }, h("p", null, why), again);
      // The figures change too often for a screen reader, which has the bar.
      const figures = download && h("span", { "aria-hidden": true }, amount);
      const next = awaited && h("small", null, t("site.engine.awaited"));
      const words = h("b", null, busy, figures);
      return busy && h("div", { class: "request" }, words, download && bar, next);
    });
  }

  document.body.append(floating(part.element));
  engine.addEventListener("change", draw);
  new MutationObserver(draw).observe(document.getElementById("screen") ?? document, {
    childList: true,
  });
  addEventListener("online", () => engine.trouble === "download" && retry());
  draw();
}

/**
 * Home is between games. Left alone, a new version begins when the site is next opened.
 * @param {AbortSignal} signal
 */
function updateOffer(signal) {
  const part = livePart(h("div", { role: "status" }));
  const apply = async () => (await updates.apply()) || toast(t("site.update.other_tabs"));
  const offer = () =>
    h(
      "p",
      { class: "update-offer" },
      t("site.update"),
      button(t("site.update.now"), apply, { look: "small primary" }),
    );
  const draw = () => part.update(updates.waiting, () => updates.waiting && offer());
  updates.addEventListener("change", draw, { signal });
  updates.lookIfDue();
  draw();
  return part.element;
}

function openData() {
  const outcome = h("div", { class: "data-outcome", role: "status" });
  const input = h("input", { type: "file", hidden: true, onchange: () => void restore() });

  async function save() {
    const day = new Date().toLocaleDateString("sv"); // Swedish dates are ISO's.
    saveFile(`zoocafe-backup-${day}.json`, await makeBackup());
  }

  async function restore() {
    const file = input.files?.[0];
    if (!file) return;
    input.value = "";
    try {
      const { overwrite, ...counts } = await restoreBackup(file);
      const said = Object.entries(counts).filter(([name, n]) => n || name === "added");
      const lines = said.map(([name, n]) => t(`site.backup.${name}`, { n }));
      const takeTheirs = async () => {
        await overwrite();
        sheet.close();
      };
      const choice = counts.others > 0 && actions(button(t("site.backup.overwrite"), takeTheirs));
      fill(outcome, h("p", null, lines.join(t("coach.between"))), choice);
      // Settings are read once, when the page loads.
      sheet.addEventListener("close", () => location.reload());
    } catch (error) {
      outcome.textContent = explain(error);
    }
    outcome.scrollIntoView({ block: "nearest" });
  }

  const sheet = openSheet(
    t("site.data"),
    h(
      "div",
      { class: "site-data" },
      h("p", null, t("site.data.where")),
      h("p", { class: "muted" }, t("site.data.safari")),
      h("p", { class: "muted" }, t(updates.offline ? "site.data.offline" : "site.data.online")),
    ),
    actions(
      button(t("site.data.save"), save, { look: "primary", icon: "download" }),
      button(t("site.data.restore"), () => input.click(), { icon: "folder" }),
      input,
    ),
    outcome,
  );
}
