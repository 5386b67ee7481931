/**
 * What this browser remembers. Where storage is blocked or full, it lives in the page and in the
 * tab's history entry, so that a reload still finds its seat.
 */

const PREFIX = "zoocafe.";
const TABLE = "table.";
const MOST_FINISHED = 50;

/**
 * @typedef {object} KnownTable
 * @property {string} id
 * @property {string[]} tokens one for each seat that is played on this device
 * @property {string} [hostToken]
 * @property {{claim: string, token: string}} [claim] a seat that was asked back
 * @property {string[]} [tips] in a guided game, the tips already shown
 * @property {Record<number, number>} [looked] on a shared device, how many events each seat has seen
 * @property {boolean} [briefed] was told of hints and untrained bots
 * @property {boolean} [watching] chose to watch, so is not asked again
 * @property {Glance} [glance]
 */

/**
 * What the home page says of a table.
 * @typedef {object} Glance
 * @property {string} game
 * @property {string} status
 * @property {import("./types.js").Seat[]} seats
 * @property {number[]} mine
 * @property {boolean} yourTurn
 * @property {import("./types.js").Result | null} result
 * @property {number} when
 */

/** @type {Map<string, unknown>} */
const unsaved = new Map(Object.entries(history.state ?? {}));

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
}

/**
 * Copies what storage refused into the current history entry.
 * @param {string} [address] replaces the entry's address too
 */
export function keepInHistory(address) {
  try {
    history.replaceState(Object.fromEntries(unsaved), "", address);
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
 * @param {Partial<KnownTable>} changes
 */
export function noteTable(id, changes) {
  remember(TABLE + id, { ...knownTable(id), ...changes });
}

/**
 * @param {string} id
 * @param {string[]} tokens
 */
export function addTokens(id, tokens) {
  noteTable(id, { tokens: [...new Set([...knownTable(id).tokens, ...tokens])] });
}

/** @param {string} id */
export function forgetTable(id) {
  remember(TABLE + id, null);
}

/**
 * The tables to list, latest first. The oldest finished ones are forgotten on the way.
 * @returns {(KnownTable & {glance: Glance})[]}
 */
export function knownTables() {
  const tables = [...new Set([...savedKeys(), ...unsaved.keys()])]
    .filter((key) => key.startsWith(TABLE))
    .map((key) => knownTable(key.slice(TABLE.length)))
    .flatMap((table) => (table.glance?.mine ? [{ ...table, glance: table.glance }] : []))
    .sort((a, b) => b.glance.when - a.glance.when);
  const stale = tables.filter((table) => table.glance.result).slice(MOST_FINISHED);
  for (const table of stale) forgetTable(table.id);
  return tables.filter((table) => !stale.includes(table));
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
 * @param {import("./types.js").TableDocument} table
 * @param {number[]} mine the seats that are played on this device
 * @param {number} [when] it was last played
 */
export function noteGlance(id, { game, status, seats, view, result }, mine, when = Date.now()) {
  const old = knownTable(id).glance;
  const glance = {
    game,
    status,
    seats: seats.map(({ name, bot, open }) => ({ name, bot, open })),
    mine,
    yourTurn: mine.some((seat) => view?.to_move.includes(seat)),
    result,
    when: old?.result ? old.when : when,
  };
  noteTable(id, { glance });
}
