"""`zoocafe review`: what the coach makes of one seat's game."""

import json
from itertools import chain, islice
from typing import Annotated

import typer

from zoocafe.cli import arguments
from zoocafe.cli.arguments import AsJson, Number
from zoocafe.cli.commands.replay import told_apart
from zoocafe.cli.play.saves import command_line
from zoocafe.cli.progress import counting
from zoocafe.cli.render.advice import review_lines
from zoocafe.cli.render.screen import Screen
from zoocafe.cli.terminal import language, out, say
from zoocafe.coach.review import Review
from zoocafe.coach.review import review as review_of
from zoocafe.engine.game import Game, check_seat
from zoocafe.formats.records import load_all
from zoocafe.system.interrupts import interruptibly
from zoocafe.text.messages import Message, Problem, printable

_STEPS = 100


def review(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    seat: Number = None,
    as_json: AsJson = False,
) -> None:
    if seat is None:
        raise Problem("cli.review.which")
    viewer, games = arguments.whole_number(seat, "--seat"), load_all(file)
    opening = list(islice(games, 2))
    for index, game in enumerate(chain(opening, games)):
        found = _with_progress(game, check_seat(viewer, game.players))
        if as_json:
            print(json.dumps(found.to_dict(language())), flush=True)
        else:
            # `play` takes a file of one game, so several get no command for a second try.
            _tell(game, found, index, file if len(opening) == 1 else None)


def _with_progress(game: Game, seat: int) -> Review:
    with counting(say("cli.review.progress"), _STEPS) as show:
        return interruptibly(lambda: review_of(game, seat, lambda done: show(int(done * _STEPS))))


def _tell(game: Game, found: Review, index: int, file: str | None) -> None:
    screen = Screen(found.game, told_apart(game), found.seat)
    outcomes: dict[float | None, str] = {None: "unfinished", 0: "lost", 1: "won"}
    outcome = outcomes.get(found.outcome, "shared")
    heading = screen.narrator.phrase(
        "cli.review.heading", title=Message("title"), number=found.seat, outcome=outcome
    )
    heading.stylize("bold underline")
    screen.show(*[""] * bool(index), heading, "", *review_lines(found, screen.narrator))
    if file and found.costliest:
        move = found.costliest[0].number
        command = printable(command_line("play", "--resume", file, "--at", str(move)))
        out.print(f"\n{say('cli.review.retry', move=move)}\n  {command}", soft_wrap=True)
