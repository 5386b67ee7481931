/** Making a table and sitting down at it. */

import { t } from "../../kit/words.js";
import { call } from "../api.js";
import { catalogue, loadGame, usualOptions } from "../catalogue.js";
import { noteTable, recall } from "../device/store.js";
import { takeSeat } from "../people/seating.js";
import { go } from "../router.js";
import { button, link } from "../widgets.js";
import { usualLevel } from "./levels.js";

const LESSON_BOT = "novice";

/**
 * @param {{game: string, seats: string[]} & Record<string, unknown>} request
 * @param {string[]} names of those who play on this device, in the order of their seats
 * @returns {Promise<string>} the table's address
 */
export async function makeTable(request, names) {
  const { table, host_token } = await call("POST", "tables", { body: request });
  noteTable(table, { hostToken: host_token, tips: "lesson" in request ? [] : undefined });
  for (const name of names) await takeSeat(table, name);
  return `table/${table}`;
}

/**
 * One person among bots.
 * @param {number} players
 * @param {string} [bot] by default, the level last chosen
 */
export function soloSeats(players, bot = usualLevel()) {
  return ["open", ...Array(players - 1).fill(bot)];
}

/**
 * The table of both Play now and the lesson, so that one teaches what the other plays.
 * @param {string} game
 * @param {string} [bot]
 */
function usualTable(game, bot) {
  const seats = soloSeats(Math.max(...catalogue.games[game].players), bot);
  return { game, seats, options: usualOptions(game) };
}

export function soloName() {
  return recall("name") ?? "";
}

/** @param {string} game */
export async function quickStart(game) {
  const made = makeTable(usualTable(game), [soloName()]);
  const [address] = await Promise.all([made, loadGame(game)]);
  await go(address);
}

/** @type {import("../types.js").Screen} */
export async function showLesson(_root, signal, game = "") {
  const { lesson } = await loadGame(game);
  const table = { ...usualTable(game, LESSON_BOT), first: lesson.first, lesson: lesson.deal };
  const address = await makeTable(table, [soloName()]);
  if (!signal.aborted) await go(address, { replace: true });
}

/** @param {string} game */
export function startButtons(game) {
  return [
    button(t("ui.start.quick"), () => quickStart(game), { look: "primary", icon: "play" }),
    link(t("ui.start.learn"), `learn/${game}`, { look: "gold", icon: "learn" }),
  ];
}
