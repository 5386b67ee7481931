"""How far the coach can be trusted: its chances, the faults that it finds, and its time.

    python run.py bench coach [--size 1] [--seed 1] [--only chances|faults|tables]

Every deal is new: its seed comes from --seed and a word that nothing else uses. A review's
time is CPU time. --size multiplies the number of games.
"""

import argparse
import asyncio
import contextlib
import copy
import itertools
import math
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np
from support.serving import Client, ServerProcess, run

import zoocafe
from zoocafe.bots import appraisal
from zoocafe.bots.appraisal import appraise
from zoocafe.bots.registry import EXPERT_PLAYOUTS
from zoocafe.coach.grading import FAULTS, Grade
from zoocafe.coach.review import Review, choices_of, first_look_playouts, review
from zoocafe.engine.game import Game
from zoocafe.engine.view import View
from zoocafe.simulation.intervals import share_interval

TABLES = [(name, players) for name in ("zoo", "cafe") for players in (3, 4)]
CHANCE_GAMES = {"zoo": 700, "cafe": 900}
REVIEWED_GAMES = {"zoo": 4, "cafe": 8}
LOW_CHANCE, LOW_KEPT = 0.35, 0.25
"""Most positions look poor at a glance. A share of those stands for them all."""
BLUNDER = 0.1
MOST_PLANTED = 3
REPLAYS = 20
TABLE_SECONDS = 6

Mover = Callable[[Game, int], str]


class Stated(NamedTuple):
    game: int
    chance: float
    outcome: float
    weight: float


def deals(name: str, players: int, count: float, rng: random.Random) -> Iterator[Game]:
    for _ in range(max(1, round(count))):
        yield zoocafe.new(name, players, rng.getrandbits(62))


def played_out(game: Game, rng: random.Random, seat: int = -1, mover: Mover | None = None) -> Game:
    """`learned` makes every move but the mover's."""
    bot = zoocafe.bot("learned", rng.getrandbits(62))
    while game.to_move:
        now = game.to_move[0]
        game.play(now, mover(game, now) if mover and now == seat else bot.choose(game.view(now)))
    return game


def win_share(game: Game, seat: int) -> float:
    assert game.result
    return game.result.share(seat)


# ── Chances ──


def chance_of(view: View, move: str, playouts: int, rng: random.Random) -> float:
    """As a review states it, on as many deals, but without paying for the rival moves."""
    deals_each = playouts // appraisal.CANDIDATES
    with mock.patch.object(appraisal, "CANDIDATES", 0):
        (verdict,) = appraise(view, seed=rng.getrandbits(62), playouts=deals_each, also=[move])
    return verdict.chance


def stated_chances(name: str, players: int, size: float, rng: random.Random) -> Iterator[Stated]:
    """One decision of each seat of each game, drawn at random."""
    for number, game in enumerate(deals(name, players, size * CHANCE_GAMES[name], rng)):
        moves, again = played_out(game, rng).moves(), game.restarted()
        own = [[n for n, move in enumerate(moves) if move[0] == seat] for seat in range(players)]
        drawn = set(map(rng.choice, own))
        for index, (seat, move) in enumerate(moves[: max(drawn) + 1]):
            if index in drawn:
                view, playouts = again.view(seat), first_look_playouts(len(own[seat]))
                kept = LOW_KEPT if chance_of(view, move, 1, rng) < LOW_CHANCE else 1
                if rng.random() < kept:
                    chance = chance_of(view, move, playouts, rng)
                    yield Stated(number + (players << 32), chance, win_share(game, seat), 1 / kept)
            again.play(seat, move)


def tenths(title: str, stated: list[Stated]) -> None:
    print(f"\n{title}")
    print("| Stated | Decisions | Mean stated | Won | Difference |\n|---|---|---|---|---|")
    for tenth in range(10):
        rows = [row for row in stated if min(int(row.chance * 10), 9) == tenth]
        if len(rows) < 2:
            continue
        games, chances, outcomes, weights = map(np.array, zip(*rows, strict=True))
        said, won = (np.average(column, weights=weights) for column in (chances, outcomes))
        # The seats of one game share an ending, so a game is the unit of chance.
        misses = weights * (outcomes - chances - (won - said)) / weights.sum()
        by_game = np.bincount(np.unique(games, return_inverse=True)[1], misses)
        reach = 1.96 * math.sqrt((by_game**2).sum())
        cells = (
            f"{len(rows)} | {said:.1%} | {won:.1%} | {100 * (won - said):+.1f} ± {100 * reach:.1f}"
        )
        print(f"| {10 * tenth}–{10 * tenth + 10}% | {cells} |")


def measure_chances(size: float, rng: random.Random) -> None:
    by_game: dict[str, list[Stated]] = defaultdict(list)
    for name, players in TABLES:
        by_game[name] += stated_chances(name, players, size, rng)
    for name, stated in by_game.items():
        tenths(f"Chances in {name}, with 3 and 4 players", stated)
    apart = enumerate(by_game.values())
    tenths("Chances in both", [r._replace(game=r.game + (n << 40)) for n, rs in apart for r in rs])


# ── Faults ──


class Planter:
    """Plays as `learned`, but now and then makes a move that two looks agree is a blunder."""

    def __init__(self, rng: random.Random) -> None:
        self.planted: list[int] = []
        self.losses: list[float] = []
        self._rng, self._bot = rng, zoocafe.bot("learned", rng.getrandbits(62))

    def __call__(self, game: Game, seat: int) -> str:
        view, rng = game.view(seat), self._rng
        usual, legal = self._bot.choose(view), view.legal_moves()
        if len(self.planted) == MOST_PLANTED or len(legal) == 1 or rng.random() < 0.3:
            return usual
        tried = rng.sample(legal, min(len(legal), 4))
        for playouts in (EXPERT_PLAYOUTS // 2, 2 * EXPERT_PLAYOUTS):
            verdicts = appraise(
                view, seed=rng.getrandbits(62), playouts=playouts, also=[usual, *tried]
            )
            chances = {verdict.move: verdict.chance for verdict in verdicts}
            tried = [min(tried, key=chances.__getitem__)]
            if chances[usual] - chances[tried[0]] < BLUNDER:
                return usual
        self.planted.append(game.move_count + 1)
        self.losses.append(self._wins(game, seat, usual) - self._wins(game, seat, tried[0]))
        return tried[0]

    def _wins(self, game: Game, seat: int, move: str) -> float:
        """With the cards as they really lie and played to the end, so no estimate comes into it."""
        (after := copy.copy(game)).play(seat, move)
        endings = (played_out(copy.copy(after), self._rng) for _ in range(REPLAYS))
        return statistics.fmean(win_share(ending, seat) for ending in endings)


def timed_review(game: Game, seat: int, seconds: list[float]) -> Review:
    began = time.process_time()
    reviewed = review(game, seat)
    seconds.append(time.process_time() - began)
    return reviewed


def rate(hits: list[bool]) -> str:
    if not hits:
        return "none to count"
    low, high = share_interval(share := statistics.fmean(hits), 0, len(hits))
    return f"{sum(hits)} of {len(hits)}: {share:.1%} ({low:.1%} to {high:.1%})"


def measure_faults(name: str, size: float, rng: random.Random) -> None:
    expert = zoocafe.bot("expert", rng.getrandbits(62))
    own: list[Grade] = []
    planted: list[Grade] = []
    losses: list[float] = []
    seconds: list[float] = []
    count = size * REVIEWED_GAMES[name]
    for game in itertools.chain(*(deals(name, players, count, rng) for players in (3, 4))):
        seat, planter = rng.randrange(game.players), Planter(rng)
        clean = played_out(game.restarted(), rng, seat, lambda g, s: expert.choose(g.view(s)))
        grades = (decision.grade for decision in timed_review(clean, seat, seconds).decisions)
        own += (grade for grade in grades if grade != Grade.FORCED)
        if played_out(game, rng, seat, planter) and planter.planted:
            decisions = timed_review(game, seat, seconds).decisions
            planted += (each.grade for each in decisions if each.number in planter.planted)
            losses += planter.losses
    print(f"\nFaults in {name}, with 3 and 4 players")
    print("  planted blunders flagged:", rate([grade in FAULTS for grade in planted]))
    if len(losses) > 1:
        reach = 1.96 * statistics.stdev(losses) / math.sqrt(len(losses))
        print(f"  what they really cost: {statistics.fmean(losses):.0%} ± {reach:.0%} of a win")
    print("  expert's own choices flagged:", rate([grade in FAULTS for grade in own]))
    print("    as a mistake or worse:", rate([g in (Grade.MISTAKE, Grade.BLUNDER) for g in own]))
    print(f"  a review: median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


def measure_longest(rng: random.Random) -> None:
    """The most decisions that a game can have, and as many suspects as can be."""
    game = zoocafe.new("zoo", 3, rng.getrandbits(62), {"rounds": 4, "discards": 1})
    played_out(game, rng, 0, lambda g, seat: rng.choice(g.legal_moves(seat)))
    seconds: list[float] = []
    timed_review(game, 0, seconds)
    decisions = len(list(choices_of(game, 0)))
    print(f"\nA random player's four rounds, {decisions} decisions: {seconds[0]:.1f} s")


# ── Other tables ──


async def turn_times(client: Client, rng: random.Random) -> list[float]:
    """From a person's move until three `search` bots have answered it, for a few seconds."""
    times, end = [], time.monotonic() + TABLE_SECONDS
    while time.monotonic() < end:
        made = await client.get("/api/tables", {"game": "zoo", "seats": ["open", *["search"] * 3]})
        path = f"/api/tables/{made['table']}"
        token, began = (await client.get(f"{path}/join", {"name": ""}))["token"], None
        while (
            time.monotonic() < end and not (seen := await client.get(path, None, token))["result"]
        ):
            if seen["decision"]:
                times += [time.perf_counter() - began] if began else []
                move = {"move": rng.choice(seen["legal_moves"]), "decision": seen["decision"]}
                began = time.perf_counter()
                await client.get(f"{path}/moves", move, token)
            await asyncio.sleep(0.002)
    return times


async def measure_tables(rng: random.Random) -> None:
    records = [played_out(game, rng).to_record() for game in deals("zoo", 4, 8, rng)]
    print("\nA turn at a table of `search` bots")
    with tempfile.TemporaryDirectory() as folder:
        async with ServerProcess(Path(folder)) as server:
            with contextlib.closing(Client(server.port)) as client:
                await turn_times(client, rng)  # The coach is still loading when tables open.
                for waiting in ([], records):
                    for record in waiting:
                        await client.get("/api/reviews?seat=0", record)
                    cuts = statistics.quantiles(await turn_times(client, rng), n=100)
                    spread = f"median {1000 * cuts[49]:.0f} ms, p99 {1000 * cuts[98]:.0f} ms"
                    print(f"  with {len(waiting)} reviews asked for: {spread}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--size", type=float, default=1)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["chances", "faults", "tables"])
    asked = parser.parse_args()
    for name, players in TABLES:  # Compiling is no part of any figure.
        appraise(zoocafe.new(name, players, 0).view(0), seed=0, playouts=1)
    began = time.process_time()
    if asked.only in (None, "chances"):
        measure_chances(asked.size, random.Random(f"coach's chances {asked.seed}"))
    if asked.only in (None, "faults"):
        rng = random.Random(f"coach's faults {asked.seed}")
        for name in REVIEWED_GAMES:
            measure_faults(name, asked.size, rng)
        measure_longest(rng)
    if asked.only in (None, "tables"):
        run(measure_tables(random.Random(f"coach's tables {asked.seed}")))
    print(f"\nAll of this took {time.process_time() - began:.0f} s of CPU.")


if __name__ == "__main__":
    main()
