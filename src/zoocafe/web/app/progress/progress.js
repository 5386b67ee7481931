/** `#/progress/GAME`: results by level, the chance given away, and the themes that cost most. */

/** @import { Child } from "../../kit/dom.js" */
/** @import { Played } from "./results.js" */
import { fill, h } from "../../kit/dom.js";
import { settings } from "../../kit/settings.js";
import { hasWord, t } from "../../kit/words.js";
import { Refusal } from "../api.js";
import { catalogue, checkGame } from "../catalogue.js";
import { percent } from "../coach/advice.js";
import { fetchReview } from "../coach/review.js";
import { quickStart } from "../home/start.js";
import { gameTabs, page } from "../page.js";
import { fetchRecord } from "../replay/records.js";
import { actions, button, mount } from "../widgets.js";
import { bars, columns } from "./charts.js";
import { nextLevel } from "./next-level.js";
import { noteReview, playedGames } from "./results.js";

/** How many of the latest games the coach's two charts cover. */
const LATEST = 12;
const MOST_THEMES = 4;

/** @type {import("../types.js").Screen} */
export function showProgress(root, signal, game = lastPlayed()) {
  checkGame(game);
  const tabs = gameTabs("progress", game);
  const title = t("ui.progress");
  const heading = h("header", null, h("h1", null, title), h("p", null, t("ui.progress.about")));
  const played = playedGames(game);
  const play = button(t("ui.start.quick"), () => quickStart(game), {
    look: "primary",
    icon: "play",
  });
  const panels = played.length
    ? [byLevel(played), ...coachsPanels(game, signal)]
    : h("section", { class: "panel" }, h("p", null, t("ui.progress.none")), actions(play));
  const body = h("div", { class: "charted-panels" }, panels);
  mount(root, title, page("charted", heading, tabs, nextLevel(game), body));
}

function lastPlayed() {
  const when = (/** @type {string} */ game) => playedGames(game).at(-1)?.when ?? 0;
  return Object.keys(catalogue.games).sort((a, b) => when(b) - when(a))[0];
}

/** @type {(name: string, ...children: Child[]) => HTMLElement} */
const panel = (name, ...children) =>
  h("section", { class: "panel" }, h("h2", null, t(`ui.progress.${name}`)), ...children);

/** @type {(key: string, values?: Record<string, any>) => HTMLElement} */
const note = (key, values) => h("small", { class: "muted" }, t(`ui.progress.${key}`, values));

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);

/** @param {Played[]} played */
function byLevel(played) {
  const mixed = played.some(({ level }) => !level) ? [null] : [];
  const rows = [...catalogue.levels, ...mixed].map((level) => {
    const games = played.filter((each) => each.level === level);
    const wins = games.filter(({ won }) => won).length;
    return {
      label: t(level ? `level.${level}` : "ui.progress.mixed"),
      length: wins / (games.length || 1),
      tick: mean(games.map(({ players }) => 1 / players)),
      figure: games.length ? t("ui.progress.wins", { wins, games: games.length }) : "–",
    };
  });
  return panel("levels", bars(rows), note("levels.tick"));
}

/**
 * These need each game's review, which takes a while, so the player asks for the missing ones.
 * @param {string} game
 * @param {AbortSignal} signal
 */
function coachsPanels(game, signal) {
  const [given, themes] = [panel("given"), panel("themes")];
  const [chart, ranking, asking] = [h("div"), h("div"), h("div", { class: "actions" })];
  given.append(chart, asking);
  themes.append(ranking);
  /** @type {string[]} Games whose records are no longer kept. */
  const gone = [];
  const unreviewed = () =>
    playedGames(game)
      .slice(-LATEST)
      .filter(({ costs, table }) => !costs && !gone.includes(table));

  function draw() {
    const reviewed = playedGames(game)
      .filter(({ costs }) => costs)
      .slice(-LATEST);
    fill(chart, reviewed.length ? givenAway(reviewed) : note("given.none"));
    fill(ranking, costlyThemes(game, reviewed));
  }

  async function reviewAll() {
    const games = unreviewed();
    const bar = h("progress", {
      max: games.length,
      value: 0,
      "aria-label": t("ui.review.working"),
    });
    fill(asking, h("p", { class: "coach-wait" }, bar, t("ui.review.working")));
    try {
      for (const [done, { table, seat }] of games.entries()) {
        const record = await fetchRecord(table).catch((error) => {
          if (!(error instanceof Refusal) || error.passing) throw error;
          gone.push(table);
        });
        const tell = (/** @type {number | null} */ share) => {
          bar.value = done + (share ?? 0);
        };
        if (record) noteReview(table, await fetchReview(record, seat, signal, tell));
        draw();
      }
    } finally {
      offer();
    }
  }

  function offer() {
    const count = unreviewed().length;
    const label = t("ui.progress.review", { count });
    fill(
      asking,
      count > 0 && button(label, reviewAll, { look: "gold small", icon: "review" }),
      gone.length > 0 && note("gone", { count: gone.length }),
    );
  }

  draw();
  offer();
  return [given, themes];
}

/** @param {Played[]} reviewed */
function givenAway(reviewed) {
  const values = reviewed.map(({ costs, when }) => {
    const value = percent(Object.values(costs ?? {}).reduce((sum, cost) => sum + Number(cost), 0));
    const date = new Date(when).toLocaleDateString(settings.language, { dateStyle: "medium" });
    return { value, label: t("ui.progress.given.one", { date, value }) };
  });
  return [columns(values), note("given.about")];
}

/**
 * @param {string} game
 * @param {Played[]} reviewed
 */
function costlyThemes(game, reviewed) {
  const ranked = [...new Set(reviewed.flatMap(({ costs }) => Object.keys(costs ?? {})))]
    .filter((theme) => hasWord(`theme.${theme}`, game))
    .map((theme) => ({
      theme,
      cost: mean(reviewed.map(({ costs }) => Number(costs?.[theme] ?? 0))),
    }))
    .sort((a, b) => b.cost - a.cost)
    .slice(0, MOST_THEMES);
  if (!ranked.length) return note(reviewed.length ? "themes.clean" : "themes.none");
  const rows = ranked.map(({ theme, cost }) => ({
    label: h("a", { href: `#/puzzles/${game}/${theme}` }, t(`theme.${theme}`, {}, game)),
    length: cost / ranked[0].cost,
    figure: (100 * cost).toFixed(1),
  }));
  return [bars(rows), h("p", null, note("themes.about", { count: reviewed.length }))];
}
