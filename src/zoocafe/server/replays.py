"""Every position of a record that the caller already holds."""

from typing import Any

from zoocafe.core import files
from zoocafe.core.game import Game, check_seat
from zoocafe.core.messages import Problem
from zoocafe.core.records import names_in, parse_records
from zoocafe.core.text import as_number


def game_in(data: bytes) -> Game:
    games = parse_records(files.decode(data))
    recorded = next(games)
    if next(games, None):
        raise Problem("record.several")
    return recorded


def replay(recorded: Game, eyes: str | None) -> dict[str, Any]:
    """`eyes` is a seat, "all" for open hands, or None for a spectator."""
    seat = None if eyes in (None, "all") else check_seat(as_number(eyes), recorded.players)
    game = recorded.restarted()

    def frame(since: int) -> dict[str, Any]:
        return game.open_view(since) if eyes == "all" else game.view(seat).to_dict(since)

    frames = [frame(0)]
    for move in recorded.moves():
        game.play(*move)
        frames.append(frame(frames[-1]["event_count"]))
    return {"game": game.definition.name, "names": names_in(recorded), "frames": frames}
