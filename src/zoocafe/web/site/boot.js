/** Starts Python in a worker, with zoocafe installed. */

import { keepSnapshot, listBundles, openBundles, readSnapshot, root } from "./bundles.js";
import { keep, kept, keptKeys, readTable, stampOf, writeTables } from "./database.js";
import { install, startPython } from "./python.js";

const IMPORTS = `
import zoocafe.kernel.wasm, zoocafe.site.worker.host
zoocafe.kernel.wasm.install()`;

/**
 * @param {object} [more] further members for Python's module `zoocafe_browser`
 * @returns {Promise<any>} Pyodide
 */
export async function boot(more = {}) {
  const bundles = await listBundles();
  const first = Object.keys(bundles).filter((name) => !bundles[name].late);
  const [runtime, python, zoocafe, ...others] = openBundles(first);
  /** @type {any} */
  let pyodide;

  /** @type {Map<string, Promise<void>>} */
  const loads = new Map();
  const loaded = new Set();

  /**
   * @param {string} name
   * @returns {string[]}
   */
  const withNeeds = (name) => [...bundles[name].needs.flatMap(withNeeds), name];

  /** @param {string} wanted */
  async function load(wanted) {
    const names = [...new Set(withNeeds(wanted))];
    const fresh = names.filter((name) => !loads.has(name));
    for (const [place, files] of openBundles(fresh).entries()) {
      const name = fresh[place];
      const done = files.then((all) => {
        install(pyodide.FS, all);
        loaded.add(name);
      });
      done.catch(() => loads.delete(name));
      loads.set(name, done);
    }
    await Promise.all(names.map((name) => loads.get(name)));
  }

  /** @param {string} module */
  function missingBundle(module) {
    const has = (/** @type {string} */ name) => bundles[name].modules.includes(module);
    const name = Object.keys(bundles).find(has) ?? "library";
    return loaded.has(name) ? undefined : name;
  }

  const storage = { keep, kept, keptKeys, readTable, stampOf, writeTables };
  const members = { base: root, load, missingBundle, ...storage, ...more };

  /** Starting and importing take seconds, so each version does that once on a device. */
  async function startAfresh() {
    pyodide = await startPython(await runtime, python, { _makeSnapshot: true });
    pyodide.registerJsModule("zoocafe_browser", members);
    install(pyodide.FS, await zoocafe);
    pyodide.runPython(IMPORTS); // The networks download meanwhile.
    void keepSnapshot(pyodide.makeMemorySnapshot({ serializer: nameOf }));
  }

  /** @param {unknown} object one that Python holds */
  function nameOf(object) {
    if (object === members) return "zoocafe_browser";
    throw new Error("An import keeps a JavaScript object, which a snapshot can't hold.");
  }

  /** @param {ArrayBuffer} snapshot */
  async function resume(snapshot) {
    const settings = { _loadSnapshot: snapshot, _snapshotDeserializer: () => members };
    pyodide = await startPython(await runtime, python, settings);
    pyodide._api.config._loadSnapshot = undefined; // Or its 40 MB would stay for good.
    install(pyodide.FS, await zoocafe);
    pyodide.runPython("import random\nrandom.seed()");
  }

  await readSnapshot().then((found) => (found ? resume(found).catch(startAfresh) : startAfresh()));
  for (const files of others) install(pyodide.FS, await files);
  return pyodide;
}
