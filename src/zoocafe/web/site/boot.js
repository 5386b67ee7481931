/** Starts Python in a worker, with zoocafe installed. */

import { listBundles, openBundles, root } from "./bundles.js";
import { keep, kept, readTable, stampOf, writeTables } from "./database.js";

/** @import { Files } from "./bundles.js" */

const HOME = "/app";
/** For the files that Pyodide insists on fetching. It gets their contents in other ways. */
const NOWHERE = "data:,";

/**
 * @param {object} [more] further members for Python's module `zoocafe_browser`
 * @returns {Promise<any>} Pyodide
 */
export async function boot(more = {}) {
  const bundles = await listBundles();
  const first = Object.keys(bundles).filter((name) => !bundles[name].late);
  const [runtime, python, zoocafe, ...others] = openBundles(first);
  const pyodide = await startPython(await runtime, python);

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

  const storage = { keep, kept, readTable, stampOf, writeTables };
  const members = { base: root, load, missingBundle, ...storage, ...more };
  pyodide.registerJsModule("zoocafe_browser", members);
  install(pyodide.FS, await zoocafe);
  // Importing is slow, so it goes on while the networks download.
  pyodide.runPython("from zoocafe.kernel.wasm import install\ninstall()");
  for (const files of others) install(pyodide.FS, await files);
  return pyodide;
}

/**
 * @param {Files} runtime
 * @param {Promise<Files>} library
 */
async function startPython(runtime, library) {
  const [{ loadPyodide }, { default: createPyodideModule }, module, files] = await Promise.all([
    importBytes(runtime["pyodide.mjs"]),
    importBytes(runtime["pyodide.asm.mjs"]),
    WebAssembly.compile(runtime["pyodide.asm.wasm"]),
    library,
  ]);
  const { instantiateStreaming } = WebAssembly;
  try {
    return await new Promise((started, failed) => {
      // Pyodide takes its WebAssembly only from a URL, and waits for ever if that fails to start.
      WebAssembly.instantiateStreaming = (_, imports) => {
        const made = WebAssembly.instantiate(module, imports);
        made.catch(failed);
        return made.then((instance) => ({ instance, module }));
      };
      loadPyodide({
        createPyodideModule,
        indexURL: NOWHERE,
        stdLibURL: NOWHERE,
        lockFileContents: {
          info: JSON.parse(new TextDecoder().decode(runtime["info.json"])),
          packages: {},
        },
        env: { PYTHONPATH: HOME, PYDANTIC_DISABLE_PLUGINS: "1" },
        fsInit: (/** @type {any} */ fileSystem) => install(fileSystem, files),
      }).then(started, failed);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** @param {Uint8Array<ArrayBuffer>} script */
async function importBytes(script) {
  const url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    return await import(url);
  } finally {
    URL.revokeObjectURL(url);
  }
}

/**
 * @param {any} fileSystem Emscripten's
 * @param {Files} files
 */
function install(fileSystem, files) {
  const folders = Object.keys(files).map((path) => `${HOME}/${path}`.replace(/\/[^/]*$/, ""));
  for (const folder of new Set(folders)) fileSystem.mkdirTree(folder);
  for (const [path, content] of Object.entries(files)) {
    fileSystem.writeFile(`${HOME}/${path}`, content, { canOwn: true });
  }
}
