import { h } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { t } from "../kit/words.js";
import { inFull, loadGame, usualOptions } from "./catalogue.js";
import { changedOptions, namedAs } from "./home/options.js";
import { startButtons } from "./home/start.js";
import { page, titleOf } from "./page.js";
import { actions, mount } from "./widgets.js";

/**
 * @param {string} game
 * @param {Record<string, any>} [options] a table's own; otherwise a new table's
 */
async function rulesOf(game, options) {
  const { rulesPage } = await loadGame(game);
  const played = options ?? usualOptions(game);
  const rules = h("div", { class: "rules-body" });
  rulesPage(rules, inFull(game, played));
  rules.prepend(optionsNote(game, played));
  return rules;
}

/**
 * Which options differ from the usual game; or if none does, which could.
 * @param {string} game
 * @param {Record<string, any>} options
 */
function optionsNote(game, options) {
  const all = Object.keys(usualOptions(game));
  const changed = changedOptions(game, options).map(({ name }) => name);
  const labels = (changed.length ? changed : all).map((name) => t(`ui.option.${name}`, {}, game));
  const quoted = labels.map((label) => t("ui.kit.options.label", { label }));
  const kind = changed.length ? "changed" : "usual";
  const named = namedAs(game, options);
  return h(
    "p",
    { class: ["rules-options", kind] },
    named && h("b", null, t("ui.labelled", { label: named.title, value: named.about }), " "),
    t(`ui.kit.options.${kind}`, { quoted }),
  );
}

/** @type {import("./types.js").Screen} */
export async function showRules(root, signal, game = "") {
  const rules = await rulesOf(game);
  if (signal.aborted) return;
  const title = t("ui.rules.of", { game: titleOf(game) });
  const heading = [h("p", { class: "eyebrow" }, t("ui.rules")), h("h1", null, titleOf(game))];
  const top = h(
    "div",
    { class: "rules-top" },
    h("div", null, heading),
    actions(startButtons(game)),
  );
  mount(
    root,
    title,
    page(
      "rules-page",
      top,
      h("div", { class: "panel" }, h("h2", { class: "visually-hidden" }, title), rules),
    ),
  );
}

/**
 * @param {string} game
 * @param {Record<string, any>} options
 */
export async function openRules(game, options) {
  const sheet = openSheet(t("ui.rules.of", { game: titleOf(game) }), await rulesOf(game, options));
  sheet.classList.add("wide");
}
