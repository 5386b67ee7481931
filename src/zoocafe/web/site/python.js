/**
 * Starts Pyodide from files in memory, either afresh or from a snapshot of an earlier start.
 * Snapshots are a private API of Pyodide, so check them whenever its pin moves.
 */

/** @import { Files } from "./bundles.js" */

const HOME = "/app";
/** For the files that Pyodide insists on fetching. It gets their contents in other ways. */
const NOWHERE = "data:,";
/** The browser would set LANG, whose length would move all that comes after it in memory. */
const ENV = { PYTHONPATH: HOME, PYDANTIC_DISABLE_PLUGINS: "1", LANG: "C.UTF-8" };
const EXTENSION = /\/(\w+)\.cpython-[\w-]+\.so$/;
const RTLD_NOW = 2;

/**
 * @param {Files} runtime
 * @param {Promise<Files>} library
 * @param {object} settings further ones for `loadPyodide`
 * @returns {Promise<any>} Pyodide
 */
export async function startPython(runtime, library, settings) {
  const [{ loadPyodide }, { default: createModule }, module, files] = await Promise.all([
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
        createPyodideModule(/** @type {any} */ emscripten) {
          emscripten.onRuntimeInitialized = () => {
            link(emscripten, Object.keys(files), failed);
            // Pyodide asks for a snapshot's room in this way, which its runtime ignores.
            const { INITIAL_MEMORY: wanted, HEAP8: heap } = emscripten;
            if (wanted > heap.length) emscripten.growMemory(wanted);
          };
          return createModule(emscripten);
        },
        indexURL: NOWHERE,
        stdLibURL: NOWHERE,
        lockFileContents: {
          info: JSON.parse(new TextDecoder().decode(runtime["info.json"])),
          packages: {},
        },
        env: { ...ENV },
        fsInit: (/** @type {any} */ fileSystem) => install(fileSystem, files),
        ...settings,
      }).then(started, failed);
    });
  } finally {
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/**
 * A snapshot holds memory, but no code. Extension modules that are linked before Python starts get
 * the same addresses on every start, so the snapshot's pointers to them stay true.
 * @param {any} emscripten
 * @param {string[]} paths
 * @param {(error: unknown) => void} failed
 */
function link(emscripten, paths, failed) {
  const { _dlopen, _dlsym, stringToNewUTF8 } = emscripten;
  for (const path of paths) {
    const [, name] = path.match(EXTENSION) ?? [];
    if (!name) continue;
    const handle = _dlopen(stringToNewUTF8(`${HOME}/${path}`), RTLD_NOW);
    if (!handle || !_dlsym(handle, stringToNewUTF8(`PyInit_${name}`))) failed(new Error(path));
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
export function install(fileSystem, files) {
  const folders = Object.keys(files).map((path) => `${HOME}/${path}`.replace(/\/[^/]*$/, ""));
  for (const folder of new Set(folders)) fileSystem.mkdirTree(folder);
  for (const [path, content] of Object.entries(files)) {
    fileSystem.writeFile(`${HOME}/${path}`, content, { canOwn: true });
  }
}
