"""How `learned` plays, beside a beginner, and where the beginner's ways cost most.

    python run.py bench strategy [--deals 20000] [--players 4]

These are the figures of the strategy pages. A cost comes from replaying a game of `learned` with
one move changed to `novice`'s, and is in points of win share.
"""

import argparse
from collections.abc import Callable, Iterator

import numpy as np

from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.games.cafe.rules import cards as cafe_cards
from zoocafe.games.cafe.rules.events import Event as Cafe
from zoocafe.games.cafe.rules.options import PRESELECTED
from zoocafe.games.cafe.rules.state import Phase as CafePhase
from zoocafe.games.cafe.tools.study.measures import ACCEPTING, bids, numbers, received
from zoocafe.games.zoo.rules import cards as zoo_cards
from zoocafe.games.zoo.rules.events import Event as Zoo
from zoocafe.lab.experiments.measures import real_choices
from zoocafe.lab.experiments.plans import Arm, Bench
from zoocafe.lab.players import Player
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import Swap, Unit
from zoocafe.lab.transcripts import Tally, Transcripts, latest, only_where, sizes

SEED, RUN = 2026, 500
BOTS = ("learned", "novice")
BROWSER_OPTIONS = {"cafe": {"skills": PRESELECTED}}
Found = Iterator[tuple[str, Tally]]


def zoo_ways(games: Transcripts) -> Found:
    top, species = zoo_cards.TOP_NUMBER, range(zoo_cards.SPECIES_COUNT)
    discards, won = games.events(Zoo.DISCARDED), games.events(Zoo.TRICK_WON)
    by_species = np.array([sizes(discards.seen & zoo_cards.of_species(s)) for s in species])
    total = sum(n * sizes(discards.seen & zoo_cards.of_number(n)) for n in range(1, top + 1))
    yield "a discarded card's number", games.each(discards, total / discards["count"])
    yield "all discards of one species, %", games.each(discards, 100 * (by_species.max(0) == 3))

    def tricks_before(rows: np.recarray) -> np.ndarray:
        began = latest(started := games.events(Zoo.ROUND_STARTED), rows)
        return np.searchsorted(won.time, rows.time) - np.searchsorted(won.time, started.time[began])

    tricks = len(won) // len(games.events(Zoo.ROUND_STARTED))
    locks, played = games.events(Zoo.LOCKED), games.events(Zoo.PLAYED)
    yield "rounds with a lock, %", Tally(100 * games.count(locks), games.count(discards))
    yield "the trick of a lock", games.each(locks, tricks_before(locks) + 1)
    yield "the number buried in a lock", games.each(locks, locks.seen % top + 1)
    for name, when in {
        "first four": tricks_before(played) < 4,
        "last four": tricks_before(played) >= tricks - 4,
    }.items():
        yield f"the number played, {name} tricks", games.each(played, played.card % top + 1, when)
    scored = games.events(Zoo.ROUND_SCORED)
    yield "points in a round", games.each(scored, scored.points)


def cafe_ways(games: Transcripts) -> Found:
    openings, answers = games.events(Cafe.OPENED), games.moves_in(CafePhase.ANSWER)
    yield "the opening card's number", games.each(openings, numbers(openings.card))
    yield "opens with a 1 or a 2, %", games.each(openings, 100 * (numbers(openings.card) <= 2))
    for name, event in (("offered", Cafe.OFFERED), ("given in reply", Cafe.REPLIED)):
        gifts = games.events(event)
        yield f"the number {name}", games.each(gifts, numbers(gifts.seen))
    accepts, got = answers.move == ACCEPTING, received(games, answers, answers.seat)
    moves, cards = bids(games)
    for number in range(1, cafe_cards.TOP_NUMBER + 1):
        yield f"accepts a {number}, %", games.each(answers, 100 * accepts, got == number)
    for number in range(1, cafe_cards.TOP_NUMBER + 1):
        held = moves.hand & cafe_cards.of_number(number)
        kept, cases = games.count(moves, sizes(held & ~cards)), games.count(moves, sizes(held))
        yield f"keeps a {number} for its skill, %", Tally(100 * kept, cases)
    scored, free = games.events(Cafe.CAFE_SCORED), games.events(Cafe.FREE_CAFE).cafe
    is_free = scored.cafe == free[scored.game]
    yield "points in the Free Café", games.each(scored, scored.points, is_free)
    yield "points in another café", games.each(scored, scored.points, ~is_free)
    wins = 100 * games.wins[scored.game, scored.seat]
    yield "the Free Café's owner wins, %", games.each(scored, wins, is_free)


def costs(bench: Bench, rng: np.random.Generator) -> Found:
    games = bench.games
    moves, differs = games.moves, real_choices(games)
    for phase in map(games.definition.phases, np.unique(moves.phase)):
        name, now = phase.name.lower(), moves.phase == phase
        yield (
            f"{name}: times a player differs",
            games.each_game(games.count(moves, differs & now) / games.players),
        )
        made, weights = games.one_each(only_where(moves, differs & now), rng)
        found, cases = bench.swapped(Swap(made, made.thumb, {name: weights}))[name]
        yield f"{name}: cost of one", Tally(100 * found, cases)


def measure(
    game: GameDefinition, ways: Callable[[Transcripts], Found], players: int, deals: int
) -> None:
    options = game.options.read(BROWSER_OPTIONS.get(game.name))
    sums, rng = Sums(BOTS), np.random.default_rng(SEED)
    for first in range(0, deals, RUN):
        tallies = {}
        for bot in BOTS:
            player = Player.named(bot, game, players, options)
            arm = Arm(bot, options, player, player)
            bench = Bench(game, players, arm, SEED, range(first, first + RUN))
            tallies[bot] = dict(ways(bench.games))
            tallies[bot] |= dict(costs(bench, rng)) if bot == "learned" else {}
        sums = sums.plus(Sums.of(tallies))
    print(f"\n{game.name}, {players} players, {deals:,} deals: {' | '.join(BOTS)}")
    for key in sums.products:
        figures = filter(None, (sums.figure(key, Unit.AMOUNT, bot) for bot in BOTS))
        print(f"{key:42}", " | ".join(f"{f.value:6.2f} ± {f.high - f.value:.2f}" for f in figures))


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("--deals", type=int, default=20_000)
    flags.add_argument("--players", type=int, default=4)
    given = flags.parse_args()
    for name, its_ways in (("zoo", zoo_ways), ("cafe", cafe_ways)):
        measure(find_game(name), its_ways, given.players, given.deals)
