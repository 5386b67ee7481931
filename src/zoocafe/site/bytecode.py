"""Asking Pyodide itself, under Node, for what only its own Python knows.

Bytecode differs between versions of Python, and so do the modules that the standard library
imports. Compiling in the browser instead would add seconds to every first visit.
"""

import tempfile
from pathlib import Path

from zoocafe.site.archives import Files, cached, unzipped, zipped
from zoocafe.site.packages import NPM, npm_package, program, run

_JOBS = Path(__file__).with_name("pyodide_jobs.py")
_RUNNER = """
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const here = (name) => new URL(name, import.meta.url);
// The same bytecode every time, and without the columns that a traceback would underline.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.registerJsModule("zoocafe_browser", {});
pyodide.FS.writeFile("/given.zip", readFileSync(here("given.zip")));
try {
  pyodide.runPython(readFileSync(here("job.py"), "utf8"));
  writeFileSync(here("made"), pyodide.FS.readFile("/made"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
"""


def precompiled(files: Files) -> Files:
    """The same files, with a .pyc in place of each .py."""
    sources = {path: content for path, content in files.items() if path.endswith(".py")}
    others = {path: content for path, content in files.items() if path not in sources}
    return others | unzipped(_in_pyodide("precompile", sources))


def modules_of_play(files: Files) -> set[str]:
    """The paths, less their suffix, of the modules that play imports when it has these files."""
    return set(_in_pyodide("trace_imports", files).decode().split())


def _in_pyodide(job: str, given: Files) -> bytes:
    inputs = {
        "run.mjs": _RUNNER.encode(),
        "job.py": _JOBS.read_bytes() + f"\n{job}()\n".encode(),
        "given.zip": zipped(given),
    }

    def make() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            for name, content in (npm_package("pyodide") | inputs).items():
                Path(folder, name).write_bytes(content)
            run([program("node"), str(Path(folder, "run.mjs"))], "cli.site.node_failed")
            return Path(folder, "made").read_bytes()

    return cached(zipped(inputs) + str(NPM["pyodide"]).encode(), make)
