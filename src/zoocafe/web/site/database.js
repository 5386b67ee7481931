/** The site's tables, and what else its worker keeps, in IndexedDB. docs/site.md has the format. */

/**
 * @typedef {object} StoredTable
 * @property {string} table
 * @property {number} stamp raised by every write
 * @property {string} seating
 * @property {string | null} deal
 * @property {[move: string, cause: string | null][]} moves
 */

const NAME = "zoocafe";
/** Each step makes the next version of the database from the one before. */
const UPGRADES = [
  (/** @type {IDBDatabase} */ database) => {
    database.createObjectStore("tables", { keyPath: "table" });
    database.createObjectStore("kept");
  },
];
const REASONS = /** @type {Record<string, string>} */ ({
  QuotaExceededError: "full",
  VersionError: "newer",
});

/** Its message is the end of a key under `server.site`. */
export class StorageError extends Error {}

/** @type {Promise<IDBDatabase> | undefined} */
let connection;
/** @type {BroadcastChannel | undefined} */
let channel;
/** @type {(why?: string) => void} */
let report = () => {};
let troubled = false;

/** @param {typeof report} listener is told why a write failed, and nothing when one works again */
export function onStorageTrouble(listener) {
  report = listener;
}

/** @param {(table: string) => void} listener */
export function onOtherTabsWrite(listener) {
  tabs().onmessage = ({ data }) => listener(data);
}

/** Made late, since a browser that blocks storage may refuse this too. */
function tabs() {
  channel ??= new BroadcastChannel("zoocafe tables");
  return channel;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const opening = indexedDB.open(NAME, UPGRADES.length);
  opening.onupgradeneeded = ({ oldVersion }) => {
    for (const upgrade of UPGRADES.slice(oldVersion)) upgrade(opening.result);
  };
  const database = await answerTo(opening);
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/**
 * All of the work is stored, or none.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(tables: IDBObjectStore, kept: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  /** @type {IDBTransaction | undefined} */
  let transaction;
  try {
    connection ??= connect();
    const begun = (await connection).transaction(["tables", "kept"], mode, {
      durability: "strict",
    });
    transaction = begun;
    const ended = new Promise((resolve, reject) => {
      begun.oncomplete = resolve;
      begun.onabort = () => reject(begun.error);
    });
    const working = work(begun.objectStore("tables"), begun.objectStore("kept"));
    const [result] = await Promise.all([working, ended]);
    if (troubled && mode === "readwrite") report();
    troubled &&= mode !== "readwrite";
    return result;
  } catch (error) {
    // Safari can lose a connection while the tab sleeps, so the next try makes a new one.
    connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    const { name } = transaction?.error ?? /** @type {Error} */ (error);
    const why = REASONS[name] ?? "blocked";
    troubled = true;
    report(why);
    throw new StorageError(why);
  }
}

export function openDatabase() {
  return transact("readonly", async () => {});
}

/** @param {string} table */
export function readTable(table) {
  return transact("readonly", async (tables) =>
    JSON.stringify((await answerTo(tables.get(table))) ?? null),
  );
}

/** @param {string} table */
export function stampOf(table) {
  return transact("readonly", async (tables) => (await answerTo(tables.get(table)))?.stamp ?? 0);
}

/**
 * @param {string} text a list of changes, each with the stamp that its writer saw, and new moves
 * @returns {Promise<boolean>} false, with nothing written, if another tab wrote first
 */
export async function writeTables(text) {
  /** @type {StoredTable[]} */
  const changes = JSON.parse(text);
  const written = await transact("readwrite", async (tables) => {
    const olds = await Promise.all(changes.map(({ table }) => answerTo(tables.get(table))));
    if (changes.some(({ stamp }, place) => stamp !== (olds[place]?.stamp ?? 0))) return false;
    for (const [place, change] of changes.entries()) {
      const old = olds[place] ?? { deal: null, moves: [] };
      const moves = [...old.moves, ...change.moves];
      const deal = change.deal ?? old.deal;
      tables.put({ ...old, ...change, stamp: change.stamp + 1, deal, moves });
    }
    return true;
  });
  if (written) for (const { table } of changes) tabs().postMessage(table);
  return written;
}

/**
 * @param {string} key
 * @param {string} [text] none forgets
 */
export async function keep(key, text) {
  await transact("readwrite", async (_, all) =>
    text === undefined ? all.delete(key) : all.put(text, key),
  );
}

/**
 * @param {string} key
 * @returns {Promise<string | undefined>}
 */
export function kept(key) {
  return transact("readonly", (_, all) => answerTo(all.get(key)));
}

export function keptKeys() {
  return transact("readonly", (_, all) => answerTo(all.getAllKeys()));
}

/** @returns {Promise<{tables: StoredTable[], kept: Record<string, string>}>} */
export function readEverything() {
  return transact("readonly", async (tables, all) => {
    const [stored, keys, texts] = await Promise.all(
      [tables.getAll(), all.getAllKeys(), all.getAll()].map(answerTo),
    );
    return { tables: stored, kept: Object.fromEntries(keys.map((key, at) => [key, texts[at]])) };
  });
}

/**
 * Add what is not here yet. A table that is here gives way only to a continuation of itself.
 * @param {Omit<StoredTable, "stamp">[]} given
 * @param {Record<string, string>} texts
 * @returns {Promise<{added: string[], diverged: number}>}
 */
export async function addEverything(given, texts) {
  const result = await transact("readwrite", async (tables, all) => {
    const added = [];
    let diverged = 0;
    for (const table of given) {
      const old = await answerTo(tables.get(table.table));
      if (old && leadsTo(table, old)) continue;
      if (old && !leadsTo(old, table)) diverged++;
      else {
        tables.put({ ...table, stamp: (old?.stamp ?? 0) + 1 });
        added.push(table.table);
      }
    }
    for (const [key, text] of Object.entries(texts)) {
      if (!(await answerTo(all.count(key)))) all.put(text, key);
    }
    return { added, diverged };
  });
  for (const table of result.added) tabs().postMessage(table);
  return result;
}

/**
 * Whether the later table has all that the earlier has.
 * @param {Omit<StoredTable, "stamp">} earlier
 * @param {Omit<StoredTable, "stamp">} later
 */
function leadsTo(earlier, later) {
  const revisionOf = (/** @type {typeof later} */ { seating }) => JSON.parse(seating).revision;
  return (
    (earlier.seating === later.seating || revisionOf(earlier) < revisionOf(later)) &&
    (earlier.deal === null || earlier.deal === later.deal) &&
    earlier.moves.every(([move], number) => move === later.moves[number]?.[0])
  );
}
