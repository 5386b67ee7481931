"""Measuring the games that people played, from their records."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, islice
from typing import NamedTuple

import numpy as np

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game
from zoocafe.engine.options import Options
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.experiments.measures import watch
from zoocafe.lab.request import PEOPLE
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.transcripts import Tally
from zoocafe.text.messages import Problem

_DEALS_AT_ONCE = 64
Shelf = Callable[[], Iterable[Game]]
"""Gives the recorded games, afresh each time."""


class Playtest(NamedTuple):
    games: int
    deals: int
    left_out: dict[str, int]
    """How many records were `unfinished`, `repeated`, or played under `other_rules`."""
    sums: Sums


def commonest_table(
    shelf: Shelf, game: GameDefinition, players: int | None, options: Options | None
) -> tuple[int, Options]:
    """The players and options of most of the finished games, among those that fit what is given."""
    tables = Counter(
        (played.players, played.options)
        for played in shelf()
        if played.definition is game and played.result
    )
    for (size, rules), _ in tables.most_common():
        if players in (None, size) and options in (None, rules):
            return size, rules
    raise Problem("lab.bad.other_rules" if tables else "lab.bad.no_records", game=game.name)


def measure_playtest(
    shelf: Shelf, game: GameDefinition, players: int, options: Options
) -> Playtest:
    left_out: Counter[str] = Counter()
    sums, games, deals = Sums([PEOPLE]), 0, 0
    # Games in a row with one deal, as the arena writes them, are not independent of each other.
    fitting = _fitting(shelf(), (game, players, options), left_out)
    by_deal = (list(alike) for _, alike in groupby(fitting, lambda played: played._deals[0]))
    while groups := list(islice(by_deal, _DEALS_AT_ONCE)):
        deal_of = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        tallies = watch(
            counterfactuals.transcribe([played for group in groups for played in group])
        )
        summed = {k: Tally(*(np.bincount(deal_of, x) for x in t)) for k, t in tallies.items()}
        sums = sums.plus(Sums.of({PEOPLE: summed}))
        games, deals = games + len(deal_of), deals + len(groups)
    return Playtest(games, deals, dict(left_out), sums)


def _fitting(games: Iterable[Game], table: object, left_out: Counter[str]) -> Iterator[Game]:
    seen: set[bytes] = set()
    for game in games:
        # Everyone at a table may have saved its record.
        story = repr((game._deals[0], game._table.first, sorted(game.moves()))).encode()
        digest = hashlib.blake2b(story, digest_size=12).digest()
        if (game.definition, game.players, game.options) != table:
            left_out["other_rules"] += 1
        elif not game.result:
            left_out["unfinished"] += 1
        elif digest in seen:
            left_out["repeated"] += 1
        else:
            seen.add(digest)
            yield game
