"""Progress on standard error: a bar on a terminal, and now and then a line in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from rich import progress

from zoocafe.cli import terminal

_LOG_SECONDS = 5
_Show = Callable[[int, int], None]


@contextmanager
def counting(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many are done."""
    with _showing(label, total) as show:
        yield lambda done: show(done, total)


@contextmanager
def stages(words: str) -> Iterator[Callable[[str, int, int], None]]:
    """One bar for each stage in turn. Under `words` are the stages' labels, and `stopped`."""
    bars: dict[str, _Show] = {}
    with ExitStack() as stack:

        def show(stage: str, done: int, total: int) -> None:
            if stage not in bars:
                stack.close()
                bars[stage] = stack.enter_context(_showing(terminal.say(f"{words}.{stage}"), total))
            bars[stage](done, total)

        try:
            yield show
        except KeyboardInterrupt:
            stack.close()
            terminal.note(f"{words}.stopped")
            raise


@contextmanager
def _showing(label: str, total: int) -> Iterator[_Show]:
    if not terminal.err.is_interactive:
        yield _logger(label)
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
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _logger(label: str) -> _Show:
    last, shown = time.monotonic(), 0

    def log(done: int, total: int) -> None:
        nonlocal last, shown
        if done != shown and (done == total or time.monotonic() > last + _LOG_SECONDS):
            last, shown = time.monotonic(), done
            terminal.err.print(f"{label} {done:,} / {total:,}")

    return log
