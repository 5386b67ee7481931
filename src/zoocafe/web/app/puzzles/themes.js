/** The puzzles by theme and difficulty: `#/puzzles`, `#/puzzles/GAME` and `#/puzzles/GAME/THEME`. */

/** @import { Puzzles } from "../../wire.js" */
/** @import { Screen } from "../types.js" */
/** @import { Course } from "./queue.js" */
import { h } from "../../kit/dom.js";
import { icon } from "../../kit/icons.js";
import { t } from "../../kit/words.js";
import { catalogue } from "../catalogue.js";
import { recall, remember } from "../device/store.js";
import { gameTabs, page, titleOf } from "../page.js";
import { link, mount, showNotice } from "../widgets.js";
import { DAYS_AWAY, dueCount, standingOf } from "./history.js";
import { AGAIN, ANY, addressOf, DIFFICULTIES, loadPuzzles, nextOf, puzzlesOf } from "./queue.js";

/** @type {Screen} */
export async function showThemes(root, signal, asked = "", chosen = "") {
  const games = Object.keys(catalogue.games);
  const usual = games.find(dueCount) ?? games.find((each) => each === recall("puzzles_of"));
  const game = asked || (usual ?? games[0]);
  showNotice(root, t("ui.puzzles"), null, { busy: true });
  const list = await loadPuzzles(game);
  if (signal.aborted) return;
  remember("puzzles_of", game);
  const card = (/** @type {string} */ theme) => themeCard(list, game, theme, theme === chosen);
  const others = list.themes.filter((theme) => theme !== chosen);
  mount(
    root,
    `${t("ui.puzzles")} · ${titleOf(game)}`,
    page(
      "puzzles",
      h("h1", null, t("ui.puzzles")),
      h("p", { class: "muted" }, t("puzzles.about")),
      gameTabs("puzzles", game),
      comingBack(list, game),
      list.themes.includes(chosen) && card(chosen),
      themeCard(list, game, ANY, !list.themes.includes(chosen)),
      h("div", { class: "puzzle-themes" }, others.map(card)),
      h("p", { class: "puzzle-print muted" }, t("puzzles.method", { days: DAYS_AWAY })),
    ),
  );
}

/**
 * @param {Puzzles} list
 * @param {string} game
 */
function comingBack(list, game) {
  const course = { game, theme: AGAIN, difficulty: ANY };
  const due = puzzlesOf(list, course);
  if (!due.length) return null;
  const again = link(t("puzzles.again"), addressOf(course, due[0]), {
    look: "gold",
    icon: "again",
  });
  return h(
    "div",
    { class: "callout" },
    h("p", null, t("puzzles.due", { count: due.length })),
    again,
  );
}

/**
 * @param {Puzzles} list
 * @param {string} game
 * @param {string} theme
 * @param {boolean} leading it has the page's one large button
 */
function themeCard(list, game, theme, leading) {
  const course = { game, theme, difficulty: ANY };
  const name = theme === ANY ? t("puzzles.mixed") : t(`theme.${theme}`, {}, game);
  const tip = theme === ANY ? t("puzzles.mixed.about") : t(`theme.tip.${theme}`, {}, game);
  const [next, counts] = [nextOf(list, course), countsOf(list, course)];
  const levels = DIFFICULTIES.map((difficulty) => level(list, { ...course, difficulty }, name));
  const start = { look: "primary", icon: /** @type {const} */ ("play"), "data-start": true };
  return h(
    "section",
    { class: ["panel puzzle-theme", leading && "leading"], "data-theme-of": theme },
    h("h2", null, name),
    h("span", { class: "puzzle-count" }, t("puzzles.solved", counts)),
    h("p", { class: "muted" }, tip),
    h("div", { class: "puzzle-levels" }, levels),
    leading && next && link(t("puzzles.start"), addressOf(course, next), start),
  );
}

/**
 * Where none is left to try, it leads to one that has been tried.
 * @param {Puzzles} list
 * @param {Course} course
 * @param {string} name
 */
function level(list, course, name) {
  const [all, counts] = [puzzlesOf(list, course), countsOf(list, course)];
  if (!all.length) return null;
  const next = nextOf(list, course) ?? all[Math.floor(Math.random() * all.length)];
  const label = t(`difficulty.${course.difficulty}`);
  const said = [name, label, t("puzzles.solved", counts)].join(t("list.comma"));
  return link(
    [
      h("b", null, counts.solved === counts.count && icon("check"), label),
      h("small", null, `${counts.solved} / ${counts.count}`),
    ],
    addressOf(course, next),
    { look: "puzzle-level", "aria-label": said, style: { "--done": counts.solved / counts.count } },
  );
}

/**
 * @param {Puzzles} list
 * @param {Course} course
 */
function countsOf(list, course) {
  const all = puzzlesOf(list, course);
  const solved = all.filter(({ id }) => standingOf(course.game, id) === "solved");
  return { solved: solved.length, count: all.length };
}
