"""Sets of files in memory, and keeping what is slow to make from them."""

import hashlib
import io
import os
import zipfile
from collections.abc import Callable
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

import platformdirs

from zoocafe.text.files import replacing

Files = dict[str, bytes]
"""Contents, by paths that are written with `/`."""


def matches(path: str, *patterns: str) -> bool:
    """In a pattern, `*` crosses folders too."""
    return any(fnmatchcase(path, pattern) for pattern in patterns)


def files_under(folder: Path) -> Files:
    """Less what Python, editors and file managers leave lying about."""
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not matches(f"/{name}", "*/__pycache__/*", "*/.*", "*~")
    }


def zipped(files: Files) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def cached(source: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gave before for the same source, unless the copy is damaged or out of reach."""
    root = Path(os.environ.get("ZOOCAFE_CACHE") or platformdirs.user_cache_dir("zoocafe"))
    path = root / "site" / sha256(source)
    with suppress(OSError):
        checksum, _, made = path.read_bytes().partition(b"\n")
        if checksum == sha256(made).encode():
            return made
    made = make()
    with suppress(OSError), replacing(path) as file:
        file.write(sha256(made).encode() + b"\n" + made)
    return made
