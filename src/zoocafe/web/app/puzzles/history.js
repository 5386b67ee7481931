/** What this browser remembers of each puzzle, under a key of its own. docs/playing.md has the format. */

import { daysAfter, isDay, today } from "../device/days.js";
import { keysUnder, recall, remember } from "../device/store.js";

const PREFIX = "puzzle.";
const VERSION = 1;
export const DAYS_AWAY = 3;

/**
 * @typedef {object} Past
 * @property {number} version
 * @property {number} tries
 * @property {boolean} first whether the first answer was right
 * @property {string} day of the latest answer
 * @property {string | null} due the day on which a wrong answer comes back
 */

/**
 * It may have come from a file, so one that makes no sense counts as never tried.
 * @param {string} game
 * @param {string} id
 * @returns {Past | null}
 */
function pastOf(game, id) {
  const past = recall(`${PREFIX}${game}.${id}`);
  const sound = Number.isInteger(past?.tries) && (past.due === null || isDay(String(past.due)));
  return sound ? past : null;
}

/**
 * @param {string} game
 * @param {string} id
 * @returns {"new" | "solved" | "waiting" | "due"}
 */
export function standingOf(game, id) {
  const past = pastOf(game, id);
  if (!past) return "new";
  return past.due === null ? "solved" : past.due <= today() ? "due" : "waiting";
}

/**
 * A right answer settles a wrong one only once it has come back: before then, it is just memory.
 * @param {string} game
 * @param {string} id
 * @param {boolean} right
 * @returns {string | null} the day on which it will come back
 */
export function noteAnswer(game, id, right) {
  const [past, day] = [pastOf(game, id), today()];
  const early = past && standingOf(game, id) === "waiting" ? past.due : null;
  const due = right ? early : daysAfter(day, DAYS_AWAY);
  const tries = (past?.tries ?? 0) + 1;
  const next = { version: VERSION, ...past, tries, first: past?.first ?? right, day, due };
  remember(`${PREFIX}${game}.${id}`, next);
  return due;
}

/** Each puzzle that has been tried, as its game and its id. */
function tried() {
  return keysUnder(PREFIX).map((key) => key.split("."));
}

/** @param {string} [only] a game */
export function dueCount(only) {
  const counts = (/** @type {string[]} */ [game, id]) =>
    game === (only ?? game) && standingOf(game, id) === "due";
  return tried().filter(counts).length;
}

/**
 * A puzzle that this version no longer has can't come back.
 * @param {string} game
 * @param {string[]} shipped
 */
export function retireOthers(game, shipped) {
  for (const [of, id] of tried()) {
    const past = of === game && !shipped.includes(id) ? pastOf(game, id) : null;
    if (past?.due) remember(`${PREFIX}${game}.${id}`, { ...past, due: null });
  }
}
