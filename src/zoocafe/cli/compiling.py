"""Saying why the first run is slow."""

from contextlib import AbstractContextManager
from typing import Any

from numba.core import event

from zoocafe.cli import terminal


class _Notice(event.Listener):  # type: ignore[misc]
    """Numba tells its listeners when it compiles, and not when it loads from its cache."""

    given = False

    def on_start(self, _: Any) -> None:
        if not self.given:
            self.given = True
            terminal.note("cli.compiling")

    def on_end(self, _: Any) -> None:
        pass


def compile_notice() -> AbstractContextManager[object]:
    listening: AbstractContextManager[object] = event.install_listener("numba:compile", _Notice())
    return listening
