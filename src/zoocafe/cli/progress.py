"""Progress on standard error: a bar on a terminal, and now and then a line in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress

from zoocafe.cli import terminal

_LOG_SECONDS = 5


@contextmanager
def counting(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many are done."""
    if not terminal.err.is_interactive:
        yield _logger(label, total)
        return
    bar = progress.Progress(
        progress.TextColumn(label),
        progress.BarColumn(),
        progress.TextColumn("{task.completed:,} / {task.total:,}"),
        progress.TimeRemainingColumn(),
        console=terminal.err,
        transient=True,
        refresh_per_second=4,
    )
    task = bar.add_task(label, total=total)
    with bar:
        yield lambda done: bar.update(task, completed=done)


def _logger(label: str, total: int) -> Callable[[int], None]:
    last = time.monotonic()

    def log(done: int) -> None:
        nonlocal last
        if done == total or time.monotonic() > last + _LOG_SECONDS:
            last = time.monotonic()
            terminal.err.print(f"{label} {done:,} / {total:,}")

    return log
