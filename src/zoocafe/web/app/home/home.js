import { h } from "../../kit/dom.js";
import { hasWord, t } from "../../kit/words.js";
import { catalogue } from "../catalogue.js";
import { glyph } from "../icons.js";
import { coverOf, page, titleOf } from "../page.js";
import { dueCount } from "../puzzles/history.js";
import { recordOpener } from "../replay/records.js";
import { button, link, mount } from "../widgets.js";
import { levelField, usualLevel } from "./levels.js";
import { openSetup } from "./setup.js";
import { startButtons } from "./start.js";
import { yourGames } from "./your-games.js";

/**
 * What the static site adds to Home.
 * @type {Record<"top" | "foot", ((signal: AbortSignal) => HTMLElement)[]>}
 */
export const homeParts = { top: [], foot: [] };

/** @type {import("../types.js").Screen} */
export function showHome(root, signal) {
  const games = Object.keys(catalogue.games);
  const welcome = [h("h1", null, t("ui.welcome")), h("p", null, t("ui.welcome.more"))];
  const workshop = link(t("ui.workshop"), "workshop", { icon: "pencil" });
  const { resume, lists } = yourGames(signal);
  const [top, foot] = [homeParts.top, homeParts.foot].map((all) => all.map((part) => part(signal)));
  mount(
    root,
    "",
    page(
      "home",
      top,
      h("div", { class: "home-top" }, h("div", { class: "welcome" }, welcome), resume),
      h("div", { class: "shelf" }, games.map(box)),
      h(
        "div",
        { class: "home-level" },
        levelField(usualLevel(), () => {}),
      ),
      more(),
      lists,
      h("div", { class: "open-record" }, workshop, recordOpener(signal), foot),
    ),
    credits(games),
  );
}

/** The reasons to come back. They are quiet, so that a newcomer's eye stays on the two games. */
function more() {
  const look = "quiet";
  const count = dueCount();
  const back = count > 0 && h("span", { class: "chip gold" }, t("ui.puzzles.due", { count }));
  return h(
    "nav",
    { class: "home-more", "aria-label": t("ui.more_ways") },
    link(t("ui.daily"), "daily", { look, icon: "calendar" }),
    link([t("ui.puzzles"), back], "puzzles", { look, icon: "puzzle" }),
    link(t("ui.progress"), "progress", { look, icon: "review" }),
    link(t("ui.scorepad"), "scorepad", { look, icon: "pad" }),
  );
}

/** @param {string} game */
function box(game) {
  const { players } = catalogue.games[game];
  const range = { least: Math.min(...players), most: Math.max(...players) };
  const facts = h(
    "div",
    { class: "box-facts" },
    h("span", { class: "chip" }, glyph("people"), t("ui.players.range", range)),
    h("span", { class: "chip" }, glyph("clock"), t("ui.minutes", {}, game)),
  );
  const look = "quiet";
  return h(
    "section",
    { class: "box", "data-game": game, "aria-label": titleOf(game) },
    h("div", { class: "box-lid" }, coverOf(game), facts),
    h("h2", null, titleOf(game)),
    h("p", { class: "muted" }, t("ui.tagline", {}, game)),
    h("div", { class: "box-start" }, startButtons(game)),
    h(
      "div",
      { class: "box-more" },
      button(t("ui.start.friends"), () => openSetup(game, true), { look, icon: "people" }),
      button(t("ui.start.custom"), () => openSetup(game, false), { look, icon: "settings" }),
      link(t("ui.rules"), `rules/${game}`, { look, icon: "book" }),
    ),
  );
}

/** @param {string[]} games */
function credits(games) {
  const lines = games
    .filter((game) => hasWord("ui.credit", game))
    .map((game) => {
      const props = { href: t("ui.credit.url", {}, game), target: "_blank", rel: "noreferrer" };
      return h("p", null, t("ui.credit", {}, game), " ", h("a", props, t("ui.credits.page")));
    });
  return h("footer", { class: "credits" }, lines, h("p", null, t("ui.credits")));
}
