"""The engine that a site's worker runs, cut into bundles by when each is wanted.

A bundle is xz around a line of JSON, which gives each file's path and size, and then those files.
A plain file server compresses nothing, and xz is a quarter smaller than gzip.
"""

import json
import lzma
import tempfile
from pathlib import Path
from typing import NamedTuple

from zoocafe.site.archives import Files, cached, files_under, matches, sha256, unzipped
from zoocafe.site.bytecode import modules_of_play, precompiled
from zoocafe.site.kernels import build_kernels
from zoocafe.site.packages import NPM, npm_package, wheel

PACKAGE = Path(__file__).parents[1]


class Late(NamedTuple):
    """A bundle that is fetched when it is first wanted."""

    wheels: tuple[str, ...]
    needs: tuple[str, ...] = ()
    leave_out: tuple[str, ...] = ()


_SPARE_NUMPY = (
    *("numpy/f2py/*", "numpy/fft/*", "numpy/polynomial/*", "numpy/testing/*"),
    *("numpy/linalg/lapack_lite*", "numpy/random/_examples/*", "*.a", "*.h", "*.pxd"),
)
LATE = {
    "paper": Late(("jinja2", "markupsafe")),
    "encodings": Late(("chardet",)),
    "lab": Late(("numpy",), needs=("paper",), leave_out=_SPARE_NUMPY),
}
WEB_FOR_PYTHON = ("art/*", "games/*/paper.css", "games/*/suits.css")
"""The client's files that Python reads too, for printing."""
_PLAY_WHEELS = (
    "annotated_types",
    "pydantic",
    "pydantic_core",
    "typing_extensions",
    "typing_inspection",
)
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NATIVE_ONLY = ("__main__.py", "adapters/*", "cli/*", "server/*", "training/*", "kernel/numba/*")
_BUILD_ONLY = ("site/*", "kernel/wasm/build*", "kernel/wasm/linking.py", "*.npz", "*.wasm", "web/*")
_PUZZLES = "zoocafe/games/*/tools/puzzles/*"
"""All of our own code that is late."""
_NEVER_IMPORTED = (
    *("*.dist-info/*", "*.pyi", "*/py.typed", "*/tests/*", "pydantic/v1/*", "pydantic/mypy.py"),
    *("_pyrepl/*", "http/*", "sqlite3/*", "wsgiref/*", "xml/*", "xmlrpc/*", "doctest.py", "pdb.py"),
)
_IMPORTED_ON_RARE_PATHS = ("encodings/ascii.*", "encodings/latin_1.*", "encodings/utf_*")
_XZ = {"id": lzma.FILTER_LZMA2, "preset": 6, "nice_len": 128, "lc": 4, "pb": 0}
"""Bytecode and WebAssembly are aligned to single bytes, which `lc` and `pb` tell xz."""


class Bundle(NamedTuple):
    files: Files
    needs: tuple[str, ...] | None = None
    """The bundles that a late one needs. None for one that play needs."""
    modules: tuple[str, ...] = ()
    """Importing one of these is what calls for it."""


def engine_files() -> Files:
    """The site's `engine/` folder."""
    files, listed = {"engine/xz.js": _xz_module()}, {}
    for name, bundle in _bundles().items():
        sizes = json.dumps({path: len(content) for path, content in sorted(bundle.files.items())})
        whole = b"".join([sizes.encode(), b"\n", *(c for _, c in sorted(bundle.files.items()))])
        packed = _xz(whole)
        # Some hosts would unpack a ".xz" on the way, or refuse to serve it.
        file = f"engine/{name}-{sha256(packed)[:16]}.bin"
        files[file] = packed
        listed[name] = {
            "file": file,
            "bytes": len(packed),
            "late": bundle.needs is not None,
            "needs": bundle.needs or (),
            "modules": bundle.modules,
        }
    return files | {"engine/bundles.json": json.dumps(listed).encode()}


def licences() -> bytes:
    """The notices that the packages in a site ask to have passed on."""
    parts = [
        f"This site carries Pyodide {NPM['pyodide'][0]} (Mozilla Public License 2.0), whose source "
        "is published by the Pyodide project; CPython (Python Software Foundation License); "
        "xz-decompress (MIT License); and the packages below.\n".encode()
    ]
    for name in (*_PLAY_WHEELS, *(name for late in LATE.values() for name in late.wheels)):
        for path, text in wheel(name).items():
            if matches(path, "*.dist-info/licenses/*", "*.dist-info/LICENSE*"):
                parts.append(f"==== {path}\n\n".encode() + text)
    return b"\n".join(parts)


def _bundles() -> dict[str, Bundle]:
    """In the order in which play needs them."""
    pyodide = npm_package("pyodide")
    wheels = precompiled(_from_wheels(_PLAY_WHEELS))
    python = precompiled(_without(unzipped(pyodide["python_stdlib.zip"]), _NEVER_IMPORTED)) | wheels
    with tempfile.TemporaryDirectory() as folder:
        kernels = build_kernels(Path(folder))
        play, lab = ({p.as_posix(): (folder / p).read_bytes() for p in part} for part in kernels)
    networks = {path: content for path, content in play.items() if not path.endswith(".wasm")}
    ours = precompiled(_own_files()) | _without(play, tuple(networks))

    puzzles = {path: content for path, content in ours.items() if matches(path, _PUZZLES)}
    ours = _without(ours, (_PUZZLES,))

    used = modules_of_play(wheels | ours)
    library = {
        path: content
        for path, content in python.items()
        if path.endswith(".pyc") and path.removesuffix(".pyc") not in used
        if not matches(path, *_IMPORTED_ON_RARE_PATHS)
    }
    info = json.dumps(json.loads(pyodide["pyodide-lock.json"])["info"]).encode()
    bundles = {
        "runtime": Bundle({name: pyodide[name] for name in _RUNTIME} | {"info.json": info}),
        "python": Bundle({path: python[path] for path in python.keys() - library.keys()}),
        "zoocafe": Bundle(ours),
        "networks": Bundle(networks),
        "library": Bundle(library, needs=()),
        "puzzles": Bundle(puzzles, needs=(), modules=("zoocafe",)),
    }
    for name, late in LATE.items():
        files = precompiled(_without(_from_wheels(late.wheels), late.leave_out))
        extra = lab if name == "lab" else {}
        bundles[name] = Bundle(files | extra, ("library", *late.needs), late.wheels)
    return bundles


def _own_files() -> Files:
    kept = ["site/__init__.py", "site/words.toml", "site/worker/*"]
    kept += [f"web/{pattern}" for pattern in WEB_FOR_PYTHON]
    return {
        f"zoocafe/{path}": content
        for path, content in files_under(PACKAGE).items()
        if matches(path, *kept) or not matches(path, *_NATIVE_ONLY, *_BUILD_ONLY)
    }


def _from_wheels(names: tuple[str, ...]) -> Files:
    files = {path: content for name in names for path, content in wheel(name).items()}
    return _without(files, _NEVER_IMPORTED)


def _without(files: Files, patterns: tuple[str, ...]) -> Files:
    return {path: content for path, content in files.items() if not matches(path, *patterns)}


def _xz(data: bytes) -> bytes:
    source = json.dumps(_XZ).encode() + data
    return cached(source, lambda: lzma.compress(data, check=lzma.CHECK_CRC32, filters=[_XZ]))


def _xz_module() -> bytes:
    """The package is a classic script, which puts its exports on `this`."""
    script = npm_package("xz-decompress")["dist/package/xz-decompress.min.js"]
    return (
        b"const root = {};\n(function () {\n%b\n}).call(root);\n"
        b'export const { XzReadableStream } = root["xz-decompress"];\n' % script
    )
