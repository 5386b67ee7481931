"""Deals that several people play apart, against the same bots: a day's, or a friend's challenge."""

from datetime import date

from pydantic import BaseModel

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game, new
from zoocafe.kernel.streams import key_of
from zoocafe.text.messages import Problem

DAILY_BOT = "search"
"""It has no weights to retrain, so people on different releases still meet the same moves."""


class Rival(BaseModel):
    """Whoever sent a challenge, and their game."""

    name: str
    seat: int
    score: int
    practice: bool
    moves: list[tuple[int, str]]


class Contest(BaseModel):
    seed: int
    """For the bots' randomness."""
    day: date | None = None
    rival: Rival | None = None


def deal_of_the_day(definition: GameDefinition, day: date) -> tuple[Game, Contest]:
    """The game before its first move. The person has seat 0, and the deal says who starts."""
    seed = key_of(day.toordinal(), f"{definition.name} of the day")
    options = definition.options.preselected()
    game = new(definition.name, max(definition.players), seed, options)
    return game, Contest(seed=seed, day=day)


def move_as_before(rival: Rival, game: Game, seat: int) -> str | None:
    """What a bot did in the rival's game, if it has seen just the same here.

    So the same play earns the same score, however the bots have changed since the link was made.
    """
    moves = [iter([move for s, move in rival.moves if s == each]) for each in range(game.players)]
    theirs = game.restarted()
    try:
        # In this table's order, since the moves of a sealed step can come in any.
        for mover, _ in game.moves():
            theirs.play(mover, next(moves[mover], ""))
    except Problem:  # The games have parted.
        return None
    return next(moves[seat], None) if theirs.view(seat) == game.view(seat) else None
