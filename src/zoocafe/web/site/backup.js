/** All that the site keeps, as one file. docs/site.md has the format. */

import { Refusal } from "../app/api.js";
import { addEverything, readEverything, StorageError } from "./database.js";

/** @import { Run } from "../app/workshop/runs.js" */
/** @import { StoredTable } from "./database.js" */
/**
 * @typedef {object} Backup
 * @property {Omit<StoredTable, "stamp">[]} tables
 * @property {Record<string, string>} kept
 * @property {Record<string, string>} local
 */

const KIND = "zoocafe backup";
const FORMAT = 1;
const MOST_MEGABYTES = 100;
const PREFIX = "zoocafe.";
const LAB_RUNS = /^zoocafe\.workshop\.\w+\.runs$/;
const BYTE_ORDERS = /** @type {Record<string, string>} */ ({
  "255,254": "utf-16le",
  "254,255": "utf-16be",
});

/** @type {(key: string, values?: Record<string, any>) => Refusal} */
const refusal = (key, values = {}) => new Refusal(422, { key, values });

/**
 * @template T
 * @param {() => Promise<T>} work
 */
async function usingStorage(work) {
  try {
    return await work();
  } catch (error) {
    if (error instanceof StorageError) throw refusal(`server.site.${error.message}`);
    if (!(error instanceof DOMException)) throw error;
    throw refusal(`server.site.${error.name === "QuotaExceededError" ? "full" : "blocked"}`);
  }
}

export function makeBackup() {
  return usingStorage(async () => {
    const { tables, kept } = await readEverything();
    const backup = {
      kind: KIND,
      format: FORMAT,
      tables: tables.map(({ stamp, ...table }) => table),
      kept,
      local: Object.fromEntries(Object.entries(localStorage).filter(isOurs)),
    };
    return new Blob([JSON.stringify(backup, null, 1)], { type: "application/json" });
  });
}

/**
 * Add a backup to what is here. Where both have something, what is here stays, unless the caller
 * goes on to `overwrite` the settings and rules that differ.
 * @param {File} file
 */
export async function restoreBackup(file) {
  const { tables, kept, local } = await read(file);
  return usingStorage(async () => {
    const { added, diverged } = await addEverything(tables, kept);
    const replaced = new Set(added.map((table) => `${PREFIX}table.${table}`));
    /** @type {[string, string][]} */
    const others = [];
    for (const [key, text] of Object.entries(local).filter(isOurs)) {
      const here = localStorage.getItem(key);
      const isTable = key.startsWith(`${PREFIX}table.`);
      if (here === null || replaced.has(key)) localStorage.setItem(key, text);
      else if (LAB_RUNS.test(key)) localStorage.setItem(key, withRuns(here, text));
      else if (here !== text && !isTable) others.push([key, text]);
    }
    const overwrite = () =>
      usingStorage(async () => {
        for (const [key, text] of others) localStorage.setItem(key, text);
      });
    return { added: added.length, diverged, others: others.length, overwrite };
  });
}

/**
 * Two lists of a workshop's lab runs as one, the latest first. A number that is taken gives way.
 * @param {string} here
 * @param {string} more
 */
function withRuns(here, more) {
  /** @type {Run[][]} */
  const [runs, given] = [here, more].map((text) => parsed(text) ?? []);
  for (const each of given.reverse()) {
    if (!each.done || runs.some(({ run }) => run === each.run)) continue;
    const numbers = runs.map(({ number }) => number);
    runs.push(numbers.includes(each.number) ? { ...each, number: Math.max(...numbers) + 1 } : each);
  }
  return JSON.stringify(runs.sort((one, other) => other.when - one.when));
}

/** @param {[string, unknown]} entry */
function isOurs([key]) {
  return key.startsWith(PREFIX);
}

/**
 * @param {File} file
 * @returns {Promise<Backup>}
 */
async function read(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw refusal("site.backup.large", { limit: MOST_MEGABYTES });
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text = "";
  let backup;
  try {
    const encoding = BYTE_ORDERS[String(bytes.subarray(0, 2))] ?? "utf-8";
    text = new TextDecoder(encoding).decode(bytes);
    // Only the strict reading notices a name that an editor saved in another encoding.
    backup = JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw refusal(text.includes(KIND) ? "site.backup.damaged" : "site.backup.other");
  }
  if (backup?.kind !== KIND) throw refusal("site.backup.other");
  if (backup.format > FORMAT) throw refusal("site.backup.newer");
  const sound =
    backup.format === FORMAT &&
    isTexts(backup.kept) &&
    isTexts(backup.local) &&
    Object.entries(backup.local).every(isSoundEntry) &&
    Array.isArray(backup.tables) &&
    backup.tables.every(isSoundTable);
  if (!sound) throw refusal("site.backup.damaged");
  return backup;
}

/** @param {any} value */
function isTexts(value) {
  return value?.constructor === Object && Object.values(value).every(isText);
}

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string";
}

/**
 * @param {unknown} text
 * @returns {any} undefined unless it is JSON
 */
function parsed(text) {
  try {
    return isText(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Home and the workshop are drawn from these, so a broken one would leave no way to mend it.
 * @param {[string, string]} entry
 */
function isSoundEntry([key, text]) {
  if (LAB_RUNS.test(key)) return Array.isArray(parsed(text)) && parsed(text).every(isSoundRun);
  if (!key.startsWith(`${PREFIX}table.`)) return true;
  const { tokens, glance } = parsed(text) ?? {};
  if (!Array.isArray(tokens) || !glance) return Array.isArray(tokens);
  const { seats, mine, result, status, when } = glance;
  return (
    Array.isArray(seats) &&
    seats.every((seat) => seat && (!seat.name || isText(seat.name))) &&
    Array.isArray(mine) &&
    mine.every((seat) => seats[seat]) &&
    (!result || Array.isArray(result.winners)) &&
    isText(status) &&
    Number.isFinite(when)
  );
}

/** @param {any} run */
function isSoundRun(run) {
  return (
    isText(run?.run) &&
    [run.number, run.when].every(Number.isFinite) &&
    run.asked?.options?.constructor === Object
  );
}

/**
 * The rules check the moves themselves, when the table is opened.
 * @param {any} table
 */
function isSoundTable(table) {
  return (
    isText(table?.table) &&
    Number.isInteger(parsed(table.seating)?.revision) &&
    (table.deal === null || parsed(table.deal)) &&
    Array.isArray(table.moves) &&
    table.moves.every((/** @type {any} */ move) => move?.length === 2 && isText(move[0]))
  );
}
