"""The client's files."""

import functools
import re
from pathlib import Path

from zoocafe.api.routing import File
from zoocafe.api.words import WEB
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import quoted

# Not `mimetypes`: on Windows it asks the registry, which often calls JavaScript plain text.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_PLAIN_PATH = re.compile(r"([\w-]+/)*[\w-]+\.\w+", re.ASCII)


def client_file(name: str) -> File:
    path = WEB / (name or "index.html")
    try:
        if path.suffix in _TYPES and (not name or _PLAIN_PATH.fullmatch(name)):
            return _read(path, path.stat().st_mtime_ns)
    except OSError:
        pass
    raise Refusal(404, "no_route", got=quoted(f"/{name}"))


@functools.lru_cache(512)
def _read(path: Path, _changed: int) -> File:
    return File(path.read_bytes(), _TYPES[path.suffix], fixed=True)
