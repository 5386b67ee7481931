"""`zoocafe replay`: the story of each record in a file."""

import json
from typing import Annotated

import typer

from zoocafe.cli import arguments
from zoocafe.cli.arguments import AsJson, Number
from zoocafe.cli.render.screen import Screen
from zoocafe.cli.terminal import say
from zoocafe.engine.game import Game, check_seat
from zoocafe.formats.record_notes import causes_in, locate, names_in
from zoocafe.formats.records import load_all
from zoocafe.text.messages import Message


def replay(
    file: Annotated[str, typer.Argument(metavar="FILE")],
    seat: Number = None,
    as_json: AsJson = False,
) -> None:
    viewer = None if seat is None else arguments.whole_number(seat, "--seat")
    for index, game in enumerate(load_all(file)):
        if viewer is not None:
            check_seat(viewer, game.players)
        if as_json:
            scores, winners = game.result or (None, None)
            print(json.dumps({"finished": bool(winners), "scores": scores, "winners": winners}))
        else:
            _tell(game, viewer, index)


def _tell(game: Game, seat: int | None, index: int) -> None:
    view = game.open_view() if seat is None else game.view(seat).to_dict()
    screen = Screen(view["game"], told_apart(game), seat)
    narrator = screen.narrator
    heading = narrator.phrase(
        "cli.replay.heading",
        number=index + 1,
        title=Message("title"),
        seats=list(range(game.players)),
    )
    heading.stylize("bold underline")
    screen.show(*[""] * bool(index), heading, "")
    story = screen.story(view["events"], locate(game, causes_in(game)))
    screen.show(*story, "", *screen.position(view), "")
    if view["winners"]:
        screen.show(*screen.result(view))
    else:
        values = {"moves": game.move_count, "seats": view["to_move"]}
        screen.show(narrator.sentence("cli.replay.unfinished", **values))


def told_apart(game: Game) -> list[str]:
    """The record's names, if it has any, each told apart from any namesake."""
    names = names_in(game) or []
    return [
        (name if names.count(name) == 1 else f"{name}#{seat}")
        if name
        else say("seat.number", seat=seat)
        for seat, name in enumerate(names)
    ]
