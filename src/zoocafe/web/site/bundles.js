/**
 * The engine's bundles: downloading, unpacking and keeping them. `site/bundles.py` has the format.
 * A bundle is kept unpacked, since xz would cost every start a third of a second.
 */

/** @typedef {Record<string, Uint8Array<ArrayBuffer>>} Files */
/** @typedef {{file: string, bytes: number, late: boolean, needs: string[], modules: string[]}} Bundle */
/** @typedef {{done: number, total: number}} Progress */

const STALLED_MS = 45_000;
const NEWLINE = 10;

export const root = new URL("..", import.meta.url).href;
/** The service worker uses the same names. */
const CACHE = `zoocafe ${root} engine`;
const UNPACKED = ".unpacked";
const SNAPSHOT = ".snapshot";

/** Its message is the end of a key under `server.site`. */
export class DownloadError extends Error {}

/** @type {Record<string, Bundle>} */
let bundles = {};
/** @type {(progress?: Progress) => void} */
let report = () => {};
const progress = { done: 0, total: 0 };
/** @type {Promise<unknown>} Downloads go one at a time, so that the first can be used first. */
let downloads = Promise.resolve();

/** @param {typeof report} listener is told nothing once the downloads have ended */
export function onDownload(listener) {
  report = listener;
}

export async function listBundles() {
  try {
    bundles = await (await fetch(`${root}engine/bundles.json`)).json();
  } catch (cause) {
    throw new DownloadError("download", { cause });
  }
  return bundles;
}

/** @param {string[]} names */
export function openBundles(names) {
  const looks = names.map((name) => lookUp(bundles[name]));
  // All are looked up first, so that the download's size is known before it begins.
  const looked = Promise.all(looks);
  return names.map((name, place) => {
    const files = looked.then((found) => open(bundles[name], found[place])).then(split);
    files.catch(() => {}); // Its user may still be waiting for an earlier one.
    return files;
  });
}

/** What a snapshot is good for. A browser's update can change how Pyodide lays out its memory. */
async function snapshotTag() {
  const version = await (await fetch(`${root}site/version.json`)).json();
  return encodeURIComponent(`${version} ${navigator.userAgent} ${"Suspending" in WebAssembly}`);
}

/** Python's memory, as an earlier start of this version left it. */
export function readSnapshot() {
  return inCache(async (cache) => {
    const found = await cache.match(root + bundles.zoocafe.file + SNAPSHOT);
    if (!found || found.headers.get("ETag") !== (await snapshotTag())) return undefined;
    return found.arrayBuffer();
  });
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export function keepSnapshot(memory) {
  return inCache(async (cache) => {
    const headers = { ETag: await snapshotTag() };
    await cache.put(root + bundles.zoocafe.file + SNAPSHOT, new Response(memory, { headers }));
  });
}

/**
 * Where there is no cache, as over plain HTTP, every visit downloads the engine.
 * @template T
 * @param {(cache: Cache) => Promise<T>} use
 */
async function inCache(use) {
  try {
    return await use(await caches.open(CACHE));
  } catch {
    return undefined;
  }
}

/**
 * The service worker leaves a new version's bundles packed.
 * @param {Bundle} bundle
 */
async function lookUp({ file, bytes }) {
  const unpacked = await inCache(async (cache) =>
    (await cache.match(root + file + UNPACKED))?.arrayBuffer(),
  );
  const packed = unpacked ? undefined : await inCache((cache) => cache.match(root + file));
  if (!unpacked && !packed) progress.total += bytes;
  return { unpacked, packed };
}

/**
 * @param {Bundle} bundle
 * @param {Awaited<ReturnType<typeof lookUp>>} found
 */
async function open(bundle, { unpacked, packed }) {
  if (unpacked) return unpacked;
  const url = root + bundle.file;
  const coming = downloads.then(() => (packed ? unpack(packed.body) : download(bundle)));
  downloads = coming.catch(() => {});
  let whole;
  try {
    whole = await coming;
  } catch (cause) {
    await inCache((cache) => cache.delete(url));
    // xz is WebAssembly too, which Safari's Lockdown Mode takes away.
    const cannotRun = !self.WebAssembly || cause instanceof WebAssembly.CompileError;
    if (cannotRun || cause instanceof DownloadError) throw cause;
    throw new DownloadError("download", { cause });
  }
  const copy = new Response(whole);
  await inCache((cache) => cache.put(url + UNPACKED, copy).then(() => cache.delete(url)));
  return whole;
}

/** @param {Bundle} bundle */
async function download({ file, bytes }) {
  const stopping = new AbortController();
  const before = progress.done;
  let timer = 0;
  const advance = (/** @type {number} */ more) => {
    clearTimeout(timer);
    timer = setTimeout(() => stopping.abort(), STALLED_MS);
    progress.done += more;
    report(progress);
  };
  const counter = new TransformStream({
    transform(chunk, stream) {
      advance(chunk.length);
      stream.enqueue(chunk);
    },
  });
  try {
    advance(0);
    // The browser's own cache would only keep a second copy, or a damaged one.
    const response = await fetch(root + file, { signal: stopping.signal, cache: "no-store" });
    if (response.status === 404) throw new DownloadError("replaced");
    if (!response.ok) throw new Error(`${file}: ${response.status}`);
    return await unpack(response.body?.pipeThrough(counter));
  } finally {
    clearTimeout(timer);
    progress.done = before + bytes;
    if (progress.done === progress.total) {
      progress.done = progress.total = 0;
      report();
    }
  }
}

/**
 * xz checks what it gives against a CRC.
 * @param {ReadableStream | null | undefined} stream
 */
async function unpack(stream) {
  const { XzReadableStream } = await import(`${root}engine/xz.js`);
  return new Response(new XzReadableStream(stream)).arrayBuffer();
}

/** @param {ArrayBuffer} whole */
function split(whole) {
  const bytes = new Uint8Array(whole);
  let at = bytes.indexOf(NEWLINE) + 1;
  /** @type {Record<string, number>} */
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  /** @type {Files} */
  const files = {};
  for (const [path, size] of Object.entries(sizes)) {
    files[path] = bytes.subarray(at, at + size);
    at += size;
  }
  return files;
}
