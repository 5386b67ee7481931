"""A round robin: each bot takes one seat against copies of each other bot."""

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.kernel.streams import key_of
from zoocafe.simulation.custom_matches import match_of
from zoocafe.simulation.matches import Match
from zoocafe.simulation.ratings import Meeting, ratings_of


def matches_of(
    game: GameDefinition, options: Options, bots: Sequence[str], players: int, seed: int
) -> list[Match]:
    """A match for each ordered pair of bots, with deals of its own."""
    return [
        match_of(game, options, [bot, *[other] * (players - 1)], key_of(seed, f"match {number}"))
        for number, (bot, other) in enumerate(permutations(bots, 2))
    ]


def standings_of(bots: Sequence[str], results: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """The ratings, and each match in short. `results` are the scoreboards of `matches_of`."""
    meetings, matches = [], []
    for (bot, other), result in zip(permutations(range(len(bots)), 2), results, strict=True):
        alone = result["bots"][0]
        meetings.append(Meeting(bot, other, result["games"], alone["win_share"], alone["interval"]))
        matches.append({"name": bots[bot], "against": bots[other]} | alone)
    rated = zip(bots, ratings_of(meetings, players=len(results[0]["bots"])), strict=True)
    return {
        "games": sum(result["games"] for result in results),
        "bots": [{"name": name, **rating._asdict()} for name, rating in rated],
        "matches": matches,
    }
