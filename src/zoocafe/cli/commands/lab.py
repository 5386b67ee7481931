"""`zoocafe lab`: what a set of rules does to a game."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import MAX_STEPS, MAX_WORKERS, File, Number
from zoocafe.cli.progress import stages
from zoocafe.cli.record_paths import shelf_of
from zoocafe.cli.render.lab_report import show_report
from zoocafe.engine.definition import find_game
from zoocafe.formats.rules_file import read_rules
from zoocafe.lab import playtests
from zoocafe.lab.report.page import render
from zoocafe.lab.request import MAX_DEALS, Request, arms_of, swept_option
from zoocafe.lab.run import Progress, run_lab
from zoocafe.system.interrupts import interruptibly
from zoocafe.text import files
from zoocafe.text.folding import as_number
from zoocafe.text.messages import Message, Problem, message, printable


def lab(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    out: Annotated[str, typer.Option(metavar="DIR")],
    players: Number = None,
    rules: File = None,
    against: File = None,
    sweep: Annotated[str | None, typer.Option(metavar="OPTION")] = None,
    no_suggestions: Annotated[bool, typer.Option("--no-suggestions")] = False,
    games: Number = None,
    seed: Annotated[str, typer.Option(metavar="S")] = "0",
    bots: Annotated[str | None, typer.Option(metavar="A,B")] = None,
    learn: Annotated[bool, typer.Option("--learn")] = False,
    steps: Number = None,
    records: Annotated[list[str] | None, typer.Option(metavar="PATH")] = None,
    workers: Number = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS")] = None,
) -> None:
    def count(text: str | None, flag: str, most: int) -> int | None:
        return None if text is None else arguments.number_in(text, flag, most)

    definition, folder = find_game(game), Path(out).expanduser()
    size = None if players is None else definition.check_players(as_number(players))
    options = None if rules is None else read_rules(rules, definition)
    if steps is not None and not learn:
        raise Problem("lab.bad.steps")
    shelf = shelf_of(records) if records else None
    if shelf:
        size, options = playtests.commonest_table(shelf, definition, size, options)
    request = Request(
        definition,
        size or max(definition.players),
        options or definition.options.read(None),
        None if against is None else read_rules(against, definition),
        count(games, "--games", MAX_DEALS),
        arguments.whole_number(seed, "--seed"),
        () if bots is None else arguments.bot_names(bots),
        learn,
        count(steps, "--steps", MAX_STEPS),
        not no_suggestions,
        sweep,
        _names_of(rules, against),
    )
    threads = count(workers, "--workers", MAX_WORKERS)
    arms_of(request)  # A bad bot or option is refused before any folder is made.
    swept_option(request)
    _check_writable(folder)
    # Whatever someone's own bot prints stays out of the results.
    with redirect_stdout(sys.stderr), _progress() as progress:
        table = (definition, request.players, request.options)
        playtest = (
            interruptibly(lambda: playtests.measure_playtest(shelf, *table)) if shelf else None
        )
        report = run_lab(
            request,
            folder=folder,
            workers=threads,
            scheduler=scheduler,
            playtest=playtest,
            progress=progress,
        )
    figures = json.dumps(report.to_dict(), ensure_ascii=False, allow_nan=False, indent=1)
    files.write_text(folder / "report.json", figures + "\n")
    files.write_text(folder / "report.html", render(report, terminal.language()))
    show_report(report)
    path = printable(str(folder / "report.html"))
    terminal.out.print("", terminal.say("lab.cli.done", path=path), sep="\n", soft_wrap=True)


def _names_of(*given: str | None) -> tuple[Message | None, Message | None]:
    """Each file's name, or its whole path if the names are alike. Named rules have their own."""
    paths = [Path(text) if text and Path(text).is_file() else None for text in given]
    alike = len({path and path.name for path in paths}) == 1
    ours, theirs = (
        message("lab.side.file", name=printable(str(path) if alike else path.name))
        if path
        else None
        for path in paths
    )
    return ours, theirs


def _check_writable(folder: Path) -> None:
    """Fail now if the report can't be saved, and not after an hour's work."""
    if folder.is_file():
        raise files.in_file(Problem("lab.bad.not_a_folder"), folder)
    with files.naming(folder):
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def _progress() -> Iterator[Progress]:
    begun = set()
    with stages("lab.cli") as show:

        def note_and_show(stage: str, done: int, total: int) -> None:
            if stage == "playing" and done and stage not in begun:
                terminal.note("lab.cli.resuming", done=f"{done:,}", total=f"{total:,}")
            begun.add(stage)
            show(stage, done, total)

        yield note_and_show
