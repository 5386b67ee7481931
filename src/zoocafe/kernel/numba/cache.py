"""Machine code on disk, which is loaded only if it is exactly what was saved."""

import hashlib
import os
import pickle
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_UNUSED_SECONDS = 14 * 24 * 60 * 60
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KernelCache(NullCache):  # type: ignore[misc]
    """One kernel's file: a checksum, and then what Numba would pickle.

    It replaces Numba's cache, which runs whatever bytes it finds. A file that is damaged, half
    written or out of reach costs a compilation, and nothing else.
    """

    def __init__(self, name: str, key: str) -> None:
        """`key` stands for everything that the machine code depends on."""
        root = Path(os.environ.get("ZOOCAFE_CACHE") or platformdirs.user_cache_dir("zoocafe"))
        self._path = root / "compiled" / key / f"{name}.nbc"
        self._label = f"{key}/{name}".encode()

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        payload = self.read()
        return CompileResult._rebuild(context, *pickle.loads(payload)) if payload else None

    def save_overload(self, signature: Any, result: Any) -> None:
        if not result.library.has_dynamic_globals:  # Addresses, which hold only in this process.
            self.write(dumps(result._reduce()))

    def read(self) -> bytes | None:
        try:
            saved = self._path.read_bytes()
        except OSError:
            return None
        checksum, payload = saved[:_CHECKSUM_BYTES], saved[_CHECKSUM_BYTES:]
        with suppress(OSError):
            os.utime(self._path.parent)  # Marks the folder as in use.
        return payload if checksum == self._checksum(payload) else None

    def write(self, payload: bytes) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(self._checksum(payload) + payload)
            _remove_unused(self._path.parents[1])

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self._label + payload).digest()


def _remove_unused(caches: Path) -> None:
    for folder in caches.iterdir():
        with suppress(OSError):
            if folder.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(folder)
