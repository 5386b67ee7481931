/*
 * Keeps one version of the site, whole, and serves the page from that alone. The build writes this
 * at the site's root, after a line that sets `self.site`. It is a classic script, for Firefox.
 */

/** @type {any} The types at hand are a page's. */
const worker = self;
/**
 * @type {{version: string, client: string, sizes: Record<string, number>,
 *   hashes: Record<string, string>, bundles: Record<string, {file: string, late: boolean}>}}
 */
const site = worker.site;
const root = new URL(".", location.href).href;
// Several sites may share an origin, and so its caches. bundles.js uses the same names.
const OURS = `zoocafe ${root} `;
const CLIENT = OURS + site.version;
const ENGINE = `${OURS}engine`;
const UNPACKED = ".unpacked";
const TYPES = /** @type {Record<string, string>} */ ({
  css: "text/css",
  html: "text/html",
  js: "text/javascript",
  json: "application/json",
  png: "image/png",
  svg: "image/svg+xml",
  webmanifest: "application/manifest+json",
});

/**
 * A file of this version. A host that is half-way through an upload fails the check.
 * @param {string} file
 */
async function download(file) {
  const digest = site.hashes[file].replace(/../g, (pair) =>
    String.fromCharCode(Number.parseInt(pair, 16)),
  );
  return fetch(root + file, { integrity: `sha256-${btoa(digest)}`, cache: "no-store" });
}

async function keepClient() {
  const packed = (await download(site.client)).body;
  const stream = packed?.pipeThrough(new DecompressionStream("gzip"));
  const whole = await new Response(stream).arrayBuffer();
  const cache = await caches.open(CLIENT);
  let at = 0;
  const puts = Object.entries(site.sizes).map(([path, size]) => {
    const type = TYPES[path.replace(/.*\./, "")] ?? "application/octet-stream";
    const body = whole.slice(at, at + size);
    at += size;
    return cache.put(root + path, new Response(body, { headers: { "Content-Type": type } }));
  });
  await Promise.all(puts);
}

/** The bundles that play needs, and each late one that worked offline in the version before. */
async function keepEngine() {
  const cache = await caches.open(ENGINE);
  const held = (await cache.keys()).map(({ url }) => url);
  for (const [name, { file, late }] of Object.entries(site.bundles)) {
    const wanted = !late || held.some((url) => url.startsWith(`${root}engine/${name}-`));
    const here = held.includes(root + file) || held.includes(root + file + UNPACKED);
    if (wanted && !here) await cache.put(root + file, await download(file));
  }
}

/** No page of an older version is open by now. */
async function forgetOtherVersions() {
  // A yet newer version may be on its way in. It will do this when its turn comes.
  if (worker.registration.installing || worker.registration.waiting) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && ![CLIENT, ENGINE].includes(name)) await caches.delete(name);
  }
  const cache = await caches.open(ENGINE);
  for (const { url } of await cache.keys()) {
    // What is made from a bundle has that bundle's name and a further suffix.
    if (!site.hashes[url.slice(root.length).replace(/\.bin\..*/, ".bin")]) await cache.delete(url);
  }
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function serve(path, request) {
  const found = await caches.match(root + path, { cacheName: CLIENT });
  if (found) return found;
  // The browser has cleared the cache. If the host has moved on too, only its version is whole.
  try {
    await keepClient();
  } catch {
    await worker.registration.unregister();
  }
  return (await caches.match(root + path, { cacheName: CLIENT })) ?? fetch(request);
}

/**
 * A page asks for this between games. Any other page would be left with the wrong files.
 * @param {MessagePort} port is told whether this version takes over
 */
async function takeOver(port) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = pages.filter((/** @type {any} */ page) => isThePage(page.url)).length <= 1;
  port.postMessage(alone);
  if (alone) await worker.skipWaiting();
}

/** @param {string} url */
function pathOf(url) {
  return url.startsWith(root) ? url.slice(root.length).replace(/[?#].*/s, "") || "index.html" : "";
}

/** @param {string} url */
function isThePage(url) {
  return pathOf(url) === "index.html";
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepClient().then(keepEngine));
worker.onactivate = (/** @type {any} */ event) =>
  event.waitUntil(forgetOtherVersions().then(() => worker.clients.claim()));
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(takeOver(event.ports[0]));
worker.onfetch = (/** @type {any} */ event) => {
  const path = pathOf(event.request.url);
  if (Object.hasOwn(site.sizes, path)) event.respondWith(serve(path, event.request));
};
