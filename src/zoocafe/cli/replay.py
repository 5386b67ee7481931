"""`zoocafe replay`: the story of each record in a file."""

import json
from typing import Annotated

import typer

from zoocafe.cli import arguments
from zoocafe.cli.arguments import AsJson, Number
from zoocafe.cli.screen import Screen
from zoocafe.cli.terminal import say
from zoocafe.core.game import Game, check_seat
from zoocafe.core.messages import Message, printable
from zoocafe.core.records import load_all
from zoocafe.core.text import as_key

_LONGEST_NAME = 40


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    seat: Number = None,
    as_json: AsJson = False,
) -> None:
    eyes = None if seat is None else arguments.whole_number(seat, "--seat")
    for index, game in enumerate(load_all(file)):
        if eyes is not None:
            check_seat(eyes, game.players)
        if as_json:
            scores, winners = game.result or (None, None)
            print(json.dumps({"finished": bool(winners), "scores": scores, "winners": winners}))
        else:
            _tell(game, eyes, index)


def _tell(game: Game, seat: int | None, index: int) -> None:
    view = game.open_view() if seat is None else game.view(seat).to_dict()
    screen = Screen(view["game"], names_in(game), seat)
    narrator = screen.narrator
    heading = narrator.phrase(
        "cli.replay.heading",
        number=index + 1,
        title=Message("title"),
        seats=list(range(game.players)),
    )
    heading.stylize("bold underline")
    screen.show(*[""] * bool(index), heading, "")
    screen.show(*screen.story(view["events"]), "", *screen.position(view), "")
    if view["winners"]:
        screen.show(*screen.result(view))
    else:
        values = {"moves": game.move_count, "seats": view["to_move"]}
        screen.show(narrator.sentence("cli.replay.unfinished", **values))


def names_in(game: Game) -> list[str]:
    """The record's names if it has one a seat, each told apart from any namesake."""
    given = next((names for key, names in game.notes.items() if as_key(key) == "names"), None)
    if not isinstance(given, list) or len(given) != game.players:
        return []
    names = [
        printable(name.strip()[:_LONGEST_NAME]) if isinstance(name, str) else "" for name in given
    ]
    return [
        (name if names.count(name) == 1 else f"{name}#{seat}")
        if name
        else say("seat.number", seat=seat)
        for seat, name in enumerate(names)
    ]
