import { h } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { t } from "../kit/words.js";
import { loadGame, usualOptions } from "./catalogue.js";
import { startButtons } from "./home/start.js";
import { page, titleOf } from "./page.js";
import { actions, mount } from "./widgets.js";

/**
 * @param {string} game
 * @param {Record<string, any>} [options] a table's own; otherwise a new table's
 */
async function rulesOf(game, options) {
  const rules = h("div", { class: "rules-body" });
  (await loadGame(game)).rulesPage(rules, options ?? usualOptions(game));
  return rules;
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
