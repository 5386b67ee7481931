/** Which puzzle comes next. A course is all of a game's puzzles, or one theme's, at one difficulty or any. */

/** @import { Listed, Puzzles } from "../../wire.js" */
import { loadStyles } from "../../kit/dom.js";
import { loadWordsOf } from "../../kit/words.js";
import { call } from "../api.js";
import { checkGame } from "../catalogue.js";
import { retireOthers, standingOf } from "./history.js";

await loadStyles(import.meta.url, "puzzles.css");

export const DIFFICULTIES = ["easy", "medium", "hard"];
const LADDER = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2];
export const ANY = "all";
/** In place of a theme: the wrong answers that have come back. */
export const AGAIN = "again";

/** @typedef {{game: string, theme: string, difficulty: string}} Course */

/** @type {Map<string, Puzzles>} */
const lists = new Map();

/** @param {string} game */
export async function loadPuzzles(game) {
  checkGame(game);
  const [list] = await Promise.all([
    lists.get(game) ?? call("GET", `puzzles/${game}`),
    loadWordsOf("puzzles"),
  ]);
  lists.set(game, list);
  retireOthers(
    game,
    list.puzzles.map(({ id }) => id),
  );
  return list;
}

/**
 * @param {Puzzles} list
 * @param {Course} course
 */
export function puzzlesOf({ puzzles }, { game, theme, difficulty }) {
  if (theme === AGAIN) return puzzles.filter(({ id }) => standingOf(game, id) === "due");
  return puzzles.filter(
    (each) => [ANY, each.theme].includes(theme) && [ANY, each.difficulty].includes(difficulty),
  );
}

/**
 * Those that have come back go first, and then new ones. These go up the ladder, again and again.
 * @param {Puzzles} list
 * @param {Course} course
 * @returns {Listed | undefined}
 */
export function nextOf(list, course) {
  const all = puzzlesOf(list, course);
  const having = (/** @type {string} */ standing) =>
    all.filter(({ id }) => standingOf(course.game, id) === standing);
  const fresh = having("new");
  const rung = LADDER[(all.length - fresh.length) % LADDER.length];
  const off = (/** @type {Listed} */ each) =>
    Math.abs(DIFFICULTIES.indexOf(each.difficulty) - rung);
  return having("due")[0] ?? fresh.sort((one, other) => off(one) - off(other))[0];
}

/**
 * @param {Course} course
 * @param {Listed} puzzle
 */
export function addressOf({ game, theme, difficulty }, { id }) {
  return `puzzle/${game}/${id}/${theme}/${difficulty}`;
}
