/**
 * What this browser remembers. Where storage is blocked or full, it lives in the page and in the
 * tab's history entry, so that a reload still finds its seat.
 */

import { serverTime } from "../api.js";
import { onSite } from "../transport.js";

const PREFIX = "zoocafe.";
const TABLE = "table.";
const MOST_FINISHED = 50;

/**
 * @typedef {object} KnownTable
 * @property {string} id
 * @property {string[]} tokens one for each seat that is played on this device
 * @property {string} [hostToken]
 * @property {string} [joining] a token that was sent to take a seat, with no answer yet
 * @property {{claim?: string, token: string, seat?: number}} [claim] a seat that was asked back
 * @property {import("../../kit/types.js").Message} [ended] why the seat was lost, until that is read
 * @property {string} [invitedFrom] in a rematch that is yet to be opened, the game before it
 * @property {boolean} [followed] its rematch has been listed
 * @property {string[]} [tips] in a guided game, the tips already shown
 * @property {Record<number, number>} [looked] on a shared device, how many events each seat has seen
 * @property {boolean} [briefed] was told of hints and untrained bots
 * @property {boolean} [watching] chose to watch, so is not asked again
 * @property {string} [challenge] the code of the link that it came from
 * @property {{seat: number, stars: number, note: string}[]} [ratings] given on this device
 * @property {Glance} [glance]
 */

/**
 * What the home page says of a table.
 * @typedef {object} Glance
 * @property {string} game
 * @property {string} status the table's; or "closed", "missing", "removed" or "left"
 * @property {import("../types.js").Seat[]} seats
 * @property {number[]} mine
 * @property {boolean} yourTurn
 * @property {import("../../wire.js").Result | null} result
 * @property {string | null} [rematch]
 * @property {number} when
 */

/** @typedef {KnownTable & {glance: Glance}} Listed */

/** @type {Map<string, unknown>} */
const unsaved = new Map(Object.entries(history.state ?? {}));
unsaved.delete("sheet"); // The router's own mark on an entry.
const changes = new EventTarget();

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
    keepInHistory();
  }
  if (key.startsWith(TABLE)) changes.dispatchEvent(new Event("table"));
}

/**
 * Run when another tab may have changed what is stored.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onOtherTab(listener, signal) {
  // A page that was frozen in the history has missed its events.
  for (const type of ["storage", "pageshow"]) addEventListener(type, listener, { signal });
}

/**
 * Run when what is known of any table has changed, in this tab or another.
 * @param {() => void} listener
 * @param {AbortSignal} [signal]
 */
export function onTables(listener, signal) {
  changes.addEventListener("table", () => queueMicrotask(listener), { signal });
  onOtherTab(listener, signal);
}

/**
 * Safari clears a site's storage after a week without a visit, unless it agrees to keep it. The
 * others don't clear by age, and Firefox puts the question to the player, so they are asked only on
 * the static site, where the browser has the one copy of every game.
 */
function askToPersist() {
  if (onSite || navigator.vendor.startsWith("Apple"))
    navigator.storage?.persist?.().catch(() => {});
}

/**
 * Copies what storage refused into the current history entry.
 * @param {string} [address] replaces the entry's address too
 */
export function keepInHistory(address) {
  try {
    const sheet = address ? undefined : history.state?.sheet;
    history.replaceState({ ...Object.fromEntries(unsaved), sheet }, "", address);
  } catch {
    // Safari limits how often an entry may be replaced; the next change tries again.
  }
}

/**
 * @param {string} id
 * @returns {KnownTable}
 */
export function knownTable(id) {
  return { tokens: [], ...recall(TABLE + id), id };
}

/**
 * @param {string} id
 * @param {Partial<KnownTable>} news
 */
export function noteTable(id, news) {
  const known = knownTable(id);
  const next = { ...known, ...news };
  if (JSON.stringify(next) !== JSON.stringify(known)) remember(TABLE + id, next);
}

/**
 * @param {string} id
 * @param {string[]} added
 */
export function addTokens(id, added) {
  const { tokens, joining } = knownTable(id);
  noteTable(id, {
    tokens: [...new Set([...tokens, ...added])],
    joining: added.find((token) => token === joining) ? undefined : joining,
    ended: undefined,
  });
  askToPersist();
}

/**
 * Forget tokens that have ended, at every table of their series. A table where this leaves nothing
 * is forgotten, unless its game was played to the end.
 * @param {string[]} ended
 */
export function dropTokens(ended) {
  for (const known of allTables()) {
    const tokens = known.tokens.filter((token) => !ended.includes(token));
    const hostToken = ended.includes(known.hostToken ?? "") ? undefined : known.hostToken;
    if (tokens.length === known.tokens.length && hostToken === known.hostToken) continue;
    if (tokens.length || hostToken || known.glance?.result)
      noteTable(known.id, { tokens, hostToken });
    else forgetTable(known.id);
  }
}

/** @param {string} id */
export function forgetTable(id) {
  remember(TABLE + id, null);
}

/**
 * Whether nothing is left for this browser to play at a table.
 * @param {Glance} glance
 */
export function isFinished({ status }) {
  return !["lobby", "preparing", "playing"].includes(status);
}

/**
 * The tables to list, latest first. The oldest finished ones are forgotten on the way.
 * @returns {Listed[]}
 */
export function knownTables() {
  const tables = allTables()
    .flatMap((table) => (table.glance?.mine ? [{ ...table, glance: table.glance }] : []))
    .sort((a, b) => b.glance.when - a.glance.when);
  const stale = tables.filter((table) => isFinished(table.glance)).slice(MOST_FINISHED);
  for (const table of stale) forgetTable(table.id);
  return tables.filter((table) => !stale.includes(table));
}

function allTables() {
  return keysUnder(TABLE).map(knownTable);
}

/**
 * What follows this prefix, in every key that begins with it.
 * @param {string} prefix
 */
export function keysUnder(prefix) {
  return [...new Set([...savedKeys(), ...unsaved.keys()])]
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

function savedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/**
 * Keep what the home page needs of a table.
 * @param {string} id
 * @param {import("../types.js").TableDocument} table
 * @param {number[]} mine the seats that are played on this device
 * @param {number} [when] it was last played
 */
export function noteGlance(id, table, mine, when = serverTime()) {
  const { game, status, seats, view, result, rematch } = table;
  const old = knownTable(id).glance;
  // After a restart every game is briefly "preparing", so keep what was known of it.
  if (status === "preparing" && old && old.status !== "lobby") return;
  const left = !result && mine.length > 0 && mine.every((seat) => seats[seat].left);
  const glance = {
    game,
    status: left ? "left" : status,
    seats: seats.map(({ name, bot, open, left }) => ({ name, bot, open, left })),
    mine,
    yourTurn: status === "playing" && !left && mine.some((seat) => view?.to_move.includes(seat)),
    result,
    rematch,
    when: old && isFinished(old) ? old.when : when,
  };
  noteTable(id, { glance });
}
