"""Every position of a record that the caller already holds."""

from typing import Any

from zoocafe.bots.registry import BOT_NAMES
from zoocafe.engine.game import Game, check_seat
from zoocafe.formats.record_notes import by_seat, causes_in, locate, names_in
from zoocafe.formats.records import parse_records
from zoocafe.tables.documents import autoplayed
from zoocafe.tables.wire.answers import Replay
from zoocafe.text import files
from zoocafe.text.folding import as_number
from zoocafe.text.messages import Problem


def game_in(data: bytes) -> Game:
    games = parse_records(files.decode(data))
    recorded = next(games)
    if next(games, None):
        raise Problem("record.several")
    return recorded


def replay(recorded: Game, eyes: str | None) -> Replay:
    """`eyes` is a seat, "all" for open hands, or None for a spectator."""
    seat = None if eyes in (None, "all") else check_seat(as_number(eyes), recorded.players)
    game = recorded.restarted()

    def frame(since: int) -> Any:
        return game.open_view(since) if eyes == "all" else game.view(seat).to_dict(since)

    frames = [frame(0)]
    for move in recorded.moves():
        game.play(*move)
        frames.append(frame(frames[-1]["event_count"]))
    return {
        "game": game.definition.name,
        "names": names_in(recorded),
        "bots": bots_in(recorded),
        "autoplayed": autoplayed(locate(recorded, causes_in(recorded))),
        "frames": frames,
    }


def bots_in(game: Game) -> list[str | None]:
    """Each seat's bot, or None for a person. A record without `bots` has only names to go by."""
    said = by_seat(game, "bots") or by_seat(game, "names") or [None] * game.players
    return [bot if bot and bot.partition(":")[0] in BOT_NAMES else None for bot in said]
