"""`zoocafe arena`: which bot wins how often."""

import json
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated, Any

import typer

from zoocafe.bots.custom import BotFailure
from zoocafe.cli import arguments, terminal
from zoocafe.cli.arguments import MAX_WORKERS, AsJson, File, Number, Seed
from zoocafe.cli.old_files import keep_old
from zoocafe.cli.progress import counting
from zoocafe.cli.render.standings import show_ratings, show_shares
from zoocafe.cli.terminal import say
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.formats.records import record_line
from zoocafe.simulation.arena import Scoreboard, play_runs
from zoocafe.simulation.custom_matches import CustomMatch, match_of
from zoocafe.simulation.matches import Match
from zoocafe.simulation.round_robin import matches_of, standings_of
from zoocafe.system.cores import available_cores
from zoocafe.system.interrupts import interruptibly
from zoocafe.system.processes import process_pool
from zoocafe.text import files
from zoocafe.text.folding import as_number
from zoocafe.text.messages import Problem, quoted

MAX_GAMES, MAX_ENTRANTS = 1_000_000_000, 32


def arena(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    bots: Annotated[str, typer.Option(metavar="A,B,C,D")],
    players: Number = None,
    games: Annotated[str, typer.Option(metavar="N")] = "1000",
    seed: Seed = None,
    rules: File = None,
    workers: Number = None,
    records: File = None,
    round_robin: Annotated[bool, typer.Option("--round-robin")] = False,
    as_json: AsJson = False,
) -> None:
    definition = find_game(game)
    options = arguments.options_in(rules, definition)
    number = secrets.randbelow(10**9) if seed is None else arguments.whole_number(seed, "--seed")
    if round_robin:
        size = definition.check_players(as_number(players or max(definition.players)))
        names = _entrants(definition, bots)
        matches = matches_of(definition, options, names, size, number)
    else:
        names = arguments.seat_bots(definition, bots, players, people=0)
        matches = [match_of(definition, options, names, number)]
    count = arguments.number_in(games, "--games", MAX_GAMES)
    cores = available_cores()
    if workers is not None:
        cores = arguments.number_in(workers, "--workers", MAX_WORKERS)
    # Whatever someone's own bot prints stays out of the results.
    with _writing(records, rules) as write, redirect_stdout(sys.stderr):
        if seed is None:
            terminal.note("cli.arena.seed", seed=number)
        results = _play(matches, count, cores, write)
    standings = standings_of(names, results) if round_robin else results[0]
    if as_json:
        print(json.dumps(standings))
    else:
        (show_ratings if round_robin else show_shares)(matches[0], number, standings)


def _entrants(game: GameDefinition, bots: str) -> list[str]:
    names = arguments.bot_names(bots)
    if not 2 <= len(names) <= MAX_ENTRANTS:
        raise Problem("cli.arena.entrants", got=len(names), most=MAX_ENTRANTS)
    for name in names:
        if names.count(name) > 1:
            raise Problem("bad.key.twice", key=quoted(name)).within("at.option", option="--bots")
        arguments.check_bot(name, game, max(game.players))
    return names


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
    matches: Sequence[Match], games: int, workers: int, write: Callable[[bytes], object] | None
) -> list[dict[str, Any]]:
    """Play so many games of each match in turn, and give their scoreboards."""
    scoreboards, total, done = list(map(Scoreboard, matches)), games * len(matches), 0

    def runs(processes: Executor | None) -> Iterator[bytes]:
        for match, scoreboard in zip(matches, scoreboards, strict=True):
            pool = processes if isinstance(match, CustomMatch) else None
            for played in play_runs(match, games, workers, logged=write is not None, pool=pool):
                scoreboard.add(played)
                yield b"".join(map(record_line, match.games_in(played))) if write else b""

    in_python = workers > 1 and any(isinstance(match, CustomMatch) for match in matches)
    try:
        with (
            process_pool(workers) if in_python else nullcontext() as processes,
            counting(say("cli.arena.playing"), total) as show,
        ):
            next_run = runs(processes).__next__
            while done < total:
                lines = interruptibly(next_run)
                if write:
                    write(lines)
                show(done := sum(scoreboard.games for scoreboard in scoreboards))
    except KeyboardInterrupt:
        terminal.note("cli.arena.stopped", done=f"{done:,}", games=f"{total:,}")
        raise
    except BotFailure as failure:
        if write:
            write(b"".join(map(record_line, [*failure.earlier, failure.game])))
        raise
    return [scoreboard.to_dict() for scoreboard in scoreboards]
