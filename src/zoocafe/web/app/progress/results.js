/** What this browser keeps of finished games against bots. docs/playing.md has the entries. */

/** @import { Result, Review, TableDocument } from "../../wire.js" */
import { serverTime } from "../api.js";
import { catalogue } from "../catalogue.js";
import { keysUnder, recall, remember } from "../device/store.js";

const VERSION = 1;
const RESULT = "result.";
/** A level is outgrown by winning so many of the latest games against it. */
const OUTGROWN = { wins: 3, games: 6 };

/**
 * @typedef {object} Played
 * @property {string} table
 * @property {string} game
 * @property {number} when
 * @property {number} players
 * @property {number} seat
 * @property {string | null} level null if the bots were not all of one level
 * @property {boolean} won
 * @property {Record<string, number>} [costs] once reviewed, the chance given away on each theme
 */

/**
 * @typedef {object} Daily
 * @property {string} [table] of the latest try
 * @property {number} tries
 * @property {Result} [result]
 * @property {Record<string, Result>} levels
 */

/**
 * Whether one person played a whole game from this device, and bots had all the other seats.
 * @param {TableDocument} table
 * @param {number[]} mine
 */
export function isAgainstBots({ seats }, mine) {
  return (
    mine.length === 1 &&
    seats.every((who, seat) => !who.left && Boolean(who.bot) === (seat !== mine[0]))
  );
}

/**
 * Count a game once it is over, unless it was practice.
 * @param {string} id
 * @param {TableDocument} table
 * @param {number[]} mine
 */
export function noteResult(id, table, mine) {
  const { game, seats, result, day, practice } = table;
  if (!result || practice || !isAgainstBots(table, mine) || recall(RESULT + id)) return;
  const [seat] = mine;
  const level = catalogue.levels.find((each) => seats.every(({ bot }) => !bot || bot === each));
  const played = { game, when: serverTime(), players: seats.length, seat, level: level ?? null };
  remember(RESULT + id, { version: VERSION, ...played, won: result.winners.includes(seat) });
  if (day && !daily(day, game).result) noteDaily(day, game, { result, table: id });
}

/**
 * @param {string} id of the table whose game was reviewed
 * @param {Review} review
 */
export function noteReview(id, review) {
  const played = recall(RESULT + id);
  if (played?.seat !== review.seat) return;
  /** @type {Record<string, number>} */
  const costs = {};
  for (const { theme, cost } of review.decisions) {
    if (theme) costs[theme] = (costs[theme] ?? 0) + cost;
  }
  remember(RESULT + id, { ...played, costs });
}

/**
 * The counted games, oldest first.
 * @param {string} game
 * @returns {Played[]}
 */
export function playedGames(game) {
  return keysUnder(RESULT)
    .map((table) => ({ ...recall(RESULT + table), table }))
    .filter((played) => played.version === VERSION && played.game === game)
    .sort((a, b) => a.when - b.when);
}

/**
 * The level above that of the latest game, if the player has outgrown that one.
 * @param {string} game
 */
export function levelToTry(game) {
  const played = playedGames(game);
  const outgrown = played.at(-1)?.level;
  const level = outgrown && catalogue.levels[catalogue.levels.indexOf(outgrown) + 1];
  const latest = played.filter((each) => each.level === outgrown).slice(-OUTGROWN.games);
  const wins = latest.filter((each) => each.won).length;
  return level && wins >= OUTGROWN.wins ? { outgrown, level, wins, games: latest.length } : null;
}

/**
 * @param {string} day
 * @param {string} game
 * @returns {Daily}
 */
export function daily(day, game) {
  const { table, tries, result, levels } = recall(`daily.${day}.${game}`) ?? {};
  const sound = Object.entries(levels ?? {}).filter(([, each]) => isResult(each));
  return {
    table,
    tries: Number(tries) || 0,
    result: isResult(result) ? result : undefined,
    levels: Object.fromEntries(sound),
  };
}

/**
 * @param {string} day
 * @param {string} game
 * @param {Partial<Daily>} news
 */
export function noteDaily(day, game, news) {
  remember(`daily.${day}.${game}`, { version: VERSION, ...daily(day, game), ...news });
}

/** @param {any} kept which may have come from an imported file */
function isResult(kept) {
  return Array.isArray(kept?.scores) && Array.isArray(kept.winners);
}
