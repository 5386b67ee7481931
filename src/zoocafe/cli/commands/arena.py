"""`zoocafe arena`: which bot wins how often."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from zoocafe.bots.custom import BotFailure
from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import MAX_WORKERS, AsJson, File, Number, Seed
from zoocafe.cli.old_files import keep_old
from zoocafe.cli.progress import counting
from zoocafe.cli.terminal import say
from zoocafe.engine.definition import find_game
from zoocafe.formats.records import record_line
from zoocafe.simulation.arena import Scoreboard, play_runs
from zoocafe.simulation.custom_matches import match_of
from zoocafe.simulation.matches import Match
from zoocafe.system.cores import available_cores
from zoocafe.system.interrupts import interruptibly
from zoocafe.text import files
from zoocafe.text.messages import Message, Problem

MAX_GAMES = 1_000_000_000


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[str, typer.Option(metavar="A,B,C,D")],
    players: Number = None,
    games: Annotated[str, typer.Option(metavar="N")] = "1000",
    seed: Seed = None,
    rules: File = None,
    workers: Number = None,
    records: File = None,
    as_json: AsJson = False,
) -> None:
    definition = find_game(game)
    match = match_of(
        definition,
        arguments.options_in(rules, definition),
        arguments.seat_bots(definition, bots, players, people=0),
        secrets.randbelow(10**9) if seed is None else arguments.whole_number(seed, "--seed"),
    )
    count = arguments.number_in(games, "--games", MAX_GAMES)
    threads = available_cores()
    if workers is not None:
        threads = arguments.number_in(workers, "--workers", MAX_WORKERS)
    # Whatever someone's own bot prints stays out of the results.
    with _writing(records, rules) as write, redirect_stdout(sys.stderr):
        if seed is None:
            terminal.note("cli.arena.seed", seed=match.seed)
        standings = _play(match, count, threads, write)
    if as_json:
        print(json.dumps(standings))
    else:
        _show(match, standings)


@contextmanager
def _writing(path: str | None, rules: str | None) -> Iterator[Callable[[bytes], object] | None]:
    """A way to add to the file of records, if one is wanted."""
    if path is None:
        yield None
        return
    try:
        if rules is not None and Path(path).exists() and Path(path).samefile(rules):
            raise files.in_file(Problem("cli.arena.same_file"), path)
        keep_old(Path(path))
        with Path(path).open("wb") as file:
            yield file.write
    except BrokenPipeError:
        raise
    except OSError as error:
        raise files.in_file(files.unusable(error), path) from None


def _play(
    match: Match, games: int, workers: int, write: Callable[[bytes], object] | None
) -> dict[str, Any]:
    scoreboard = Scoreboard(match)
    runs = play_runs(match, games, workers, logged=write is not None)

    def next_run() -> bytes:
        played = next(runs)
        scoreboard.add(played)
        return b"".join(map(record_line, match.games_in(played))) if write else b""

    done = 0
    try:
        with counting(say("cli.arena.playing"), games) as show:
            while done < games:
                lines = interruptibly(next_run)
                if write:
                    write(lines)
                show(done := scoreboard.games)
    except KeyboardInterrupt:
        terminal.note("cli.arena.stopped", done=f"{done:,}", games=f"{games:,}")
        raise
    except BotFailure as failure:
        if write:
            write(b"".join(map(record_line, [*failure.earlier, failure.game])))
        raise
    return scoreboard.to_dict()


def _show(match: Match, standings: dict[str, Any]) -> None:
    fair = 1 / len(match.bots)
    table = Table(box=None, header_style="bold", padding=(0, 2, 0, 0), pad_edge=False)
    table.add_column(say("cli.arena.bot"))
    for heading in ("share", "interval", "score"):
        table.add_column(say(f"cli.arena.{heading}"), justify="right")
    table.add_column()
    for bot in standings["bots"]:
        low, high = bot["interval"]
        verdict, colour = ("above", "green") if low > fair else ("below", "red")
        clear = not low <= fair <= high
        table.add_row(
            bot["name"],
            f"{bot['win_share']:.1%}",
            f"{low:.1%} – {high:5.1%}",
            f"{bot['mean_score']:.2f}",
            say(f"cli.arena.{verdict}") if clear else "",
            style=colour if clear else None,
        )
    heading = say(
        "cli.arena.heading",
        title=Message("title", game=match.game.name),
        players=len(match.bots),
        games=f"{standings['games']:,}",
        seed=match.seed,
    )
    terminal.out.print(heading, "", table, "", sep="\n")
    terminal.out.print(say("cli.arena.footing", fair=f"{fair:.1%}", seatings=len(match.seatings)))
