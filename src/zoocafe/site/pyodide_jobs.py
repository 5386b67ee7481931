"""What `bytecode.py` has Pyodide do. A job reads /given.zip and writes /made."""

import importlib
import importlib.util
import marshal
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

_GIVEN, _MADE, _APP = Path("/given.zip"), Path("/made"), "/app/"
_NO_SOURCE_TO_CHECK = bytes(12)
_READ_THEIR_DOCSTRINGS = ("zoocafe/", "numpy/", "pyodide/", "_pyodide/")


def precompile() -> None:
    with zipfile.ZipFile(_GIVEN) as given, zipfile.ZipFile(_MADE, "w") as made:
        for path in given.namelist():
            level = 0 if path.startswith(_READ_THEIR_DOCSTRINGS) else 2
            code = compile(given.read(path), path, "exec", dont_inherit=True, optimize=level)
            header = importlib.util.MAGIC_NUMBER + _NO_SOURCE_TO_CHECK
            made.writestr(f"{path}c", header + marshal.dumps(code))


def trace_imports() -> None:
    """Import all of zoocafe that needs no late wheel, and play a little."""
    with zipfile.ZipFile(_GIVEN) as given:
        given.extractall(_APP)
        ours = [path for path in given.namelist() if path.startswith("zoocafe/")]
    sys.path.insert(0, _APP)
    importlib.import_module("zoocafe.site.worker.host").warm_up()
    for path in ours:
        if path.endswith(".pyc"):
            with suppress(ModuleNotFoundError):
                name = path.removesuffix(".pyc").removesuffix("/__init__")
                importlib.import_module(name.replace("/", "."))
    paths = [name.replace(".", "/") for name in sys.modules]
    _MADE.write_text("\n".join(f"{path}\n{path}/__init__" for path in sorted(paths)))
