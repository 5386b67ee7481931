/** Keeps this browser's list of tables true, and finds their rematches, from anywhere in the app. */

/** @import { Listed } from "../device/store.js" */
/** @import { TableDocument } from "../types.js" */
import { call, Refusal, serverTime } from "../api.js";
import { isFinished, knownTable, knownTables, noteGlance, noteTable } from "../device/store.js";
import { noteResult } from "../progress/results.js";
import { shownPath } from "../router.js";

const POLL_MS = 3000;
/** A table that was last played longer ago than this is looked at only once in many polls. */
const RECENT_MS = 60 * 60 * 1000;
const POLLS_BETWEEN_FULL_LOOKS = 40;
const MOST_TRACKED = 8;
const OUT_FOR_GOOD = ["closed", "removed", "left"];
const PAST_EVERY_EVENT = 1e9;

/**
 * A table as a spectator sees it. A token would count as being there, and end a stand-in.
 * @param {string} id
 * @returns {Promise<TableDocument>}
 */
function glimpse(id) {
  return call("GET", `tables/${id}?since=${PAST_EVERY_EVENT}`);
}

/**
 * The last of a table's rematches, or the table itself.
 * @param {string} id
 * @returns {Promise<{id: string, table: TableDocument}>}
 */
export async function latestOfSeries(id) {
  const table = await glimpse(id);
  return table.rematch ? latestOfSeries(table.rematch) : { id, table };
}

/**
 * Whether anyone plays from another device, or still may.
 * @param {Listed} table
 */
export function isShared({ glance: { seats, mine } }) {
  return seats.filter((who) => !who.bot).length > mine.length;
}

/** @param {Listed} known */
function isWorthALook(known) {
  const { id, tokens, glance, followed } = known;
  const [screen, shown] = shownPath();
  if (followed || !tokens.length || OUT_FOR_GOOD.includes(glance.status)) return false;
  if (glance.rematch) return isShared(known);
  if (screen === "table" && shown === id) return false;
  return isShared(known) || (screen === "" && !isFinished(glance));
}

/**
 * Seat numbers shift in a lobby, and a spectator can tell its people apart only by name.
 * @param {Listed["glance"]} glance
 * @param {TableDocument} table
 */
function seatsStillMine({ status, seats: were, mine }, { seats }) {
  if (status !== "lobby") return mine;
  return mine.map((seat) => {
    const { name } = were[seat];
    return seats[seat]?.name === name ? seat : seats.findIndex((who) => who.name === name);
  });
}

/** @param {Listed} known */
async function update({ id, glance }) {
  const isUnchanged = () => JSON.stringify(knownTable(id).glance) === JSON.stringify(glance);
  const noteStatus = (/** @type {string} */ status) =>
    isUnchanged() && noteTable(id, { glance: { ...glance, status, yourTurn: false } });
  try {
    const table = await glimpse(id);
    const mine = seatsStillMine(glance, table);
    if (mine.includes(-1)) noteStatus("removed");
    else if (isUnchanged()) noteGlance(id, table, mine, glance.when);
    noteResult(id, table, mine);
  } catch (error) {
    if (!(error instanceof Refusal && [404, 410].includes(error.status))) throw error;
    if (error.said.key === "server.closed") noteStatus("closed");
    else if (!isFinished(glance)) noteStatus("missing");
  }
}

/**
 * List a table's rematch, where the same tokens hold the same seats.
 * @param {string} from
 */
async function follow(from) {
  const rematch = knownTable(from).glance?.rematch;
  if (!rematch) return;
  const { id, table } = await latestOfSeries(rematch);
  const { tokens, hostToken, glance } = knownTable(from);
  if (!glance) return;
  noteTable(from, { followed: true });
  if (!tokens.length || knownTable(id).tokens.length) return;
  noteTable(id, { tokens, hostToken, invitedFrom: from });
  noteGlance(id, table, glance.mine);
}

let polls = 0;
let looking = false;

/** Look at the tables that may have changed. */
async function poll() {
  if (looking || document.hidden) return;
  looking = true;
  const full = polls++ % POLLS_BETWEEN_FULL_LOOKS === 0;
  const due = knownTables()
    .filter(isWorthALook)
    .filter(({ glance }) => full || glance.rematch || serverTime() - glance.when < RECENT_MS)
    .sort((a, b) => Number(isFinished(a.glance)) - Number(isFinished(b.glance)));
  for (const known of due.slice(0, MOST_TRACKED)) {
    try {
      if (!known.glance.rematch) await update(known);
      await follow(known.id);
    } catch (error) {
      // The list keeps what it last heard, and the next poll asks again.
      if (!(error instanceof Refusal)) console.error(error);
    }
  }
  looking = false;
}

/** Look at the older tables too, without waiting. */
export function refreshTables() {
  polls = 0;
  void poll();
}

export function trackTables() {
  setInterval(poll, POLL_MS);
  document.addEventListener("visibilitychange", refreshTables);
  refreshTables();
}
