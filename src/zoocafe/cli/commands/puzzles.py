"""`zoocafe puzzles`: the puzzles that a game ships, or new ones from bots' games."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from zoocafe.cli import arguments
from zoocafe.cli.arguments import AsJson, File, Number, Seed
from zoocafe.cli.progress import counting
from zoocafe.cli.terminal import language, say
from zoocafe.cli.terminal import out as console
from zoocafe.coach.puzzles import mining
from zoocafe.coach.puzzles.collection import DIFFICULTIES, Puzzle, as_text, shipped
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.system.interrupts import interruptibly
from zoocafe.text import files
from zoocafe.text.messages import Speaker

_MOST_MINED = 10_000


def puzzles(
    game: Annotated[str, typer.Argument(metavar="GAME")],
    as_json: AsJson = False,
    mine: Number = None,
    seed: Seed = None,
    out: File = None,
) -> None:
    definition = find_game(game)
    found: Iterable[Puzzle]
    if mine is None:
        found = shipped(definition).values()
    else:
        count = arguments.number_in(mine, "--mine", _MOST_MINED)
        start = 1 if seed is None else arguments.whole_number(seed, "--seed")
        found = _mined(definition, count, start)
    if out is None:
        found = list(found)
    else:  # Opened first, so that no search is spent on a file that can't be written.
        with files.naming(out), files.replacing(Path(out)) as file:
            file.write(as_text(found := list(found)).encode())
    if as_json:
        for puzzle in found:
            print(json.dumps(puzzle.to_record()))
    else:
        _summarise(definition, found)


def _mined(game: GameDefinition, count: int, seed: int) -> Iterator[Puzzle]:
    next_one = partial(next, mining.mine(game, count, seed), None)
    with counting(say("cli.puzzles.progress"), count) as show:
        for done, puzzle in enumerate(iter(lambda: interruptibly(next_one), None), 1):
            yield puzzle
            show(min(done, count))


def _summarise(game: GameDefinition, found: list[Puzzle]) -> None:
    causes, speaker = game.tool("causes"), Speaker(language())
    assert causes
    counts = Counter((puzzle.theme, puzzle.difficulty) for puzzle in found)
    table = Table(say("cli.puzzles.theme"), box=None, pad_edge=False)
    for difficulty in DIFFICULTIES:
        table.add_column(say(f"difficulty.{difficulty}"), justify="right")
    for theme in causes.THEMES:
        row = (str(counts[theme, difficulty]) for difficulty in DIFFICULTIES)
        table.add_row(speaker.word(f"theme.{theme}", game.name), *row)
    console.print(table)
    tricky = sum(puzzle.obvious not in puzzle.best for puzzle in found)
    console.print(f"\n{say('cli.puzzles.count', count=len(found), tricky=tricky)}")
