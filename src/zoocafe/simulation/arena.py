"""Which bot wins how often: a match shared among workers, and its scoreboard."""

import math
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Any

import numpy as np

from zoocafe.engine.moves import Ints
from zoocafe.engine.state import MAX_SEATS
from zoocafe.kernel.sets import count, has, only
from zoocafe.simulation.intervals import share_interval
from zoocafe.simulation.matches import Match, Played
from zoocafe.system.cores import available_cores

# Wins are counted in parts that any number of winners can split, so that sums are exact.
_PARTS = math.lcm(*range(1, MAX_SEATS + 1))
_PARTS_WON = np.array(
    [
        [_PARTS // count(winners) if has(winners, seat) else 0 for seat in range(MAX_SEATS)]
        for winners in range(only(MAX_SEATS))
    ]
)
_RUN_SECONDS = 0.05
_LONGEST_RUN = 16_384
_LONGEST_LOGGED_RUN = 256


def play_runs(
    match: Match, games: int, workers: int, *, logged: bool = False, pool: Executor | None = None
) -> Iterator[Played]:
    """Play a match in short runs, given in order. Only a few are in memory at a time.

    Threads play them, unless the caller has a `pool` of so many processes.
    """
    match.play(0, 0)  # Compile on this thread, where Ctrl-C is heard.
    longest = _LONGEST_LOGGED_RUN if logged else _LONGEST_RUN
    pending: deque[Future[tuple[Played, float]]] = deque()
    threads = ThreadPoolExecutor(workers)
    started, size = 0, 1
    try:
        while pending or started < games:
            while started < games and len(pending) < 3 * workers:
                size = min(size, games - started)
                pending.append((pool or threads).submit(_timed, match, started, size, logged))
                started += size
            played, seconds = pending.popleft().result()
            size = max(1, min(longest, int(len(played.winners) * _RUN_SECONDS / (seconds + 1e-6))))
            yield played
    finally:
        threads.shutdown(cancel_futures=True)


def _timed(match: Match, first: int, size: int, logged: bool) -> tuple[Played, float]:
    began = time.perf_counter()
    return match.play(first, size, logged=logged), time.perf_counter() - began


class Scoreboard:
    """Running sums for each entry of a match's bots. Give it the runs in order."""

    def __init__(self, match: Match) -> None:
        self.games = 0
        self._match = match
        self._seats = np.argsort(match.rotation, axis=1).T  # By entrant and game.
        entrants = len(match.bots)
        self._scores = np.zeros(entrants, np.int64)
        self._won = np.zeros(entrants, np.int64)
        self._won_squared = np.zeros(entrants, np.int64)  # Summed over whole deals.
        self._open_deal: Ints = np.zeros((entrants, 0), np.int64)

    def add(self, played: Played) -> None:
        # Games run along the last axis, and look-ups are flat, or NumPy would slow the arena.
        (entrants, rotation), seatings = self._seats.shape, len(self._match.seatings)
        games = np.arange(len(played.winners))
        seats = self._seats.take((self.games + games) % rotation, axis=1)
        self.games += len(games)
        self._scores += played.scores.take(games * entrants + seats).sum(axis=1)
        won = _PARTS_WON.take(played.winners * MAX_SEATS + seats)
        self._won += won.sum(axis=1)
        won = np.concatenate([self._open_deal, won], axis=1)
        whole = won.shape[1] - self.games % seatings
        by_deal = won[:, :whole].reshape(entrants, -1, seatings).sum(axis=2)
        self._won_squared += (by_deal**2).sum(axis=1)
        self._open_deal = won[:, whole:]

    def to_dict(self) -> dict[str, Any]:
        bots = [self._standing(entrant) for entrant in range(len(self._match.bots))]
        return {"games": self.games, "bots": bots}

    def _standing(self, entrant: int) -> dict[str, Any]:
        won, games, seatings = int(self._won[entrant]), self.games, len(self._match.seatings)
        whole_deals, last_games = divmod(games, seatings)
        last_won = int(self._open_deal[entrant].sum())
        # The sum over deals of (won in the deal - expected from its games)², times games².
        spread = (
            int(self._won_squared[entrant]) * games**2
            - 2 * (won - last_won) * games * won * seatings
            + whole_deals * (won * seatings) ** 2
            + (last_won * games - won * last_games) ** 2
        )
        deals = whole_deals + (last_games > 0)
        variance = spread * deals / (max(1, deals - 1) * games**4 * _PARTS**2)
        share = won / (games * _PARTS)
        return {
            "name": self._match.bots[entrant],
            "win_share": share,
            "interval": list(share_interval(share, variance, deals)),
            "mean_score": int(self._scores[entrant]) / games,
        }


def run_arena(match: Match, games: int, workers: int | None = None) -> dict[str, Any]:
    scoreboard = Scoreboard(match)
    for played in play_runs(match, games, workers or available_cores()):
        scoreboard.add(played)
    return scoreboard.to_dict()
