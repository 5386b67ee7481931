"""Which files a compiled function may depend on: its own, and all that those import."""

import hashlib
import inspect
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

# Parsing every file would add a noticeable pause to each start. A stray match costs only a hash.
_IMPORT = re.compile(
    r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]*\)|.*)", re.MULTILINE
)


class Source(NamedTuple):
    """A module as it was when first met, so that a later edit is not credited to loaded code."""

    digest: bytes
    imports: tuple[str, ...]


_sources: dict[str, Source] = {}


def source_of(function: Callable[..., Any]) -> Source:
    return _source(function.__module__, Path(inspect.getfile(function)))


def with_imports(sources: Iterable[Source]) -> set[Source]:
    found, pending = set(), list(sources)
    while pending:
        if (source := pending.pop()) not in found:
            found.add(source)
            pending += (_sources[name] for name in source.imports)
    return found


def _source(module: str, path: Path) -> Source:
    if module not in _sources:
        text = path.read_bytes()
        imports = {
            name: Path(file)
            for name in _imported(text.decode(errors="replace"), module, path)
            if (file := getattr(sys.modules.get(name), "__file__", None))
            and (_package(name) == _package(module) or path.parent in Path(file).parents[:2])
        }
        _sources[module] = Source(hashlib.sha256(text).digest(), tuple(imports))
        for name, file in imports.items():
            _source(name, file)
    return _sources[module]


def _package(module: str) -> str:
    return module.partition(".")[0]


def _imported(text: str, module: str, path: Path) -> Iterable[str]:
    for origin, names in _IMPORT.findall(text):
        if dots := len(origin) - len(origin.lstrip(".")):
            package = module.rsplit(".", dots - (path.stem == "__init__"))[0]
            origin = f"{package}.{origin[dots:]}".rstrip(".")
        for name in re.findall(r"[\w.]+", names):
            inner = f"{origin}.{name}".lstrip(".")
            yield inner if inner in sys.modules else origin
