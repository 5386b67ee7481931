"""The engine's speed and memory, beside OpenSpiel's Hearts in the same run.

    python run.py bench engine

Each rate is the median of several turns, taken alternately so that both sides meet the same noise.
"""

import copy
import itertools
import platform
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import psutil
import pyspiel

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.engine.moves import choices
from zoocafe.engine.picks import size
from zoocafe.kernel.sets import EMPTY
from zoocafe.simulation.arena import run_arena
from zoocafe.simulation.matches import Match

TURNS = 5
PLAYOUTS = 300
HEARTS = pyspiel.load_game("hearts")
ONE_ROUND: dict[str, dict[str, Any]] = {"zoo": {"rounds": 1}, "cafe": {}}

Work = Callable[[], int]
"""Does about a second's work, and says how many units that was."""


def rates(*works: Work, clock: Callable[[], float] = time.process_time) -> list[float]:
    """The usual clock is this process's CPU time, which other programs disturb least."""
    for work in works:
        work()
    seen: list[list[float]] = [[] for _ in works]
    for _ in range(TURNS):
        for work, turns in zip(works, seen, strict=True):
            began = clock()
            units = work()
            turns.append(units / (clock() - began))
    return [statistics.median(turns) for turns in seen]


def arena_rounds(name: str, workers: int = 1) -> Work:
    game = find_game(name)
    match = Match(game, game.options.read(ONE_ROUND[name]), ["random"] * 4, seed=1)
    return lambda: int(run_arena(match, 500_000 * workers, workers)["games"])


def hearts_rollouts() -> int:
    """Python can't call the evaluator, but a search of one simulation calls it once.

    A search can't start at a chance node, so unlike ours these rounds are already dealt.
    """
    rng, each = random.Random(1), 15_000
    search = pyspiel.MCTSBot(
        HEARTS, pyspiel.RandomRolloutEvaluator(each, 1), 2, 1, 99, False, 1, False
    )
    for passing in HEARTS.new_initial_state().legal_actions():
        state = HEARTS.new_initial_state().child(passing)
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        search.mcts_search(state)
    return each * len(HEARTS.new_initial_state().legal_actions())


def search_playouts(name: str, phase: str) -> Work:
    """Search from the first decision of a phase, where it takes one pick to make a move."""
    views = []
    for seed in range(400):
        game, novice = zoocafe.new(name, 4, seed, ONE_ROUND[name]), zoocafe.bot("novice", seed)
        while (view := game.view(game.to_move[0])).to_dict()["phase"] != phase:
            game.play(game.to_move[0], novice.choose(view))
        views.append(view)
    counts = [size(choices(view.table, view.me, EMPTY)) for view in views if view.me]
    bot = zoocafe.bot(f"search:{PLAYOUTS}", seed=1)

    def work() -> int:
        for view in views:
            bot.choose(view)
        return sum(PLAYOUTS // picks * picks for picks in counts)

    return work


def hearts_ismcts() -> Work:
    rng, states = random.Random(1), []
    while len(states) < 60:
        state = HEARTS.new_initial_state()
        while "Tricks" not in str(state) or len(state.legal_actions()) < 2:
            state.apply_action(rng.choice(state.legal_actions()))
        if len(state.history()) < (1 + 52 + 12 * (state.history()[0] != 0)) + 4:
            states.append(state)  # A real choice, within the first trick.
    bot = pyspiel.ISMCTSBot(1, pyspiel.RandomRolloutEvaluator(1, 1), 2.0, PLAYOUTS)

    def work() -> int:
        for state in states:
            bot.step(state)
        return len(states) * PLAYOUTS

    return work


def python_moves(name: str) -> Work:
    def work() -> int:
        rng, moves = random.Random(1), 0
        for seed in range(1000):
            game = zoocafe.new(name, 4, seed, ONE_ROUND[name])
            while to_move := game.to_move:
                game.play(to_move[0], rng.choice(game.legal_moves(to_move[0])))
            moves += game.move_count
        return moves

    return work


def python_picks(name: str) -> Work:
    rng, seeds = random.Random(1), itertools.count()

    def work() -> int:
        picks = 0
        for seed in itertools.islice(seeds, 2000):
            game = zoocafe.new(name, 4, seed, ONE_ROUND[name])
            while legal := game.legal_picks():
                game.pick(rng.choice(legal))
                picks += 1
        return picks

    return work


def hearts_python_moves() -> int:
    """Dealing takes time here as it does for us, and on neither side counts as a move."""
    rng, moves = random.Random(1), 0
    for _ in range(2000):
        state = HEARTS.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return moves


def samples(name: str) -> Work:
    """Twenty from each view of some random games, as a search would draw them."""
    views = []
    for seed in range(3):
        game, bot = zoocafe.new(name, 4, seed), zoocafe.bot("random", seed)
        while game.to_move:
            views.append(view := game.view(game.to_move[0]))
            game.play(view.seat, bot.choose(view))

    def work() -> int:
        for view in map(copy.copy, views):  # A copy has yet to read its events.
            for seed in range(20):
                view.sample(seed)
        return 20 * len(views)

    return work


def peak_megabytes(name: str, games: int) -> float:
    """The most memory that the whole `arena` command holds."""
    command = [sys.executable, "-m", "zoocafe", "arena", name, "--bots", "random", "--json"]
    quiet = subprocess.DEVNULL
    run = psutil.Popen([*command, "--games", str(games)], stdout=quiet, stderr=quiet)
    peak = 0
    while run.poll() is None:
        peak = max(peak, run.memory_info().rss)
        time.sleep(0.005)
    if run.returncode:
        raise SystemExit(f"arena exited with {run.returncode}")
    return peak / 1e6


def compare(title: str, zoo: Work, cafe: Work, hearts: Work) -> None:
    ours, cafes, theirs = rates(zoo, cafe, hearts)
    print(f"{title}: Zoo Stock {ours:,.0f}, Hearts {theirs:,.0f} ({ours / theirs:.1f}x)", end="")
    print(f", Cafe {cafes:,.0f}", flush=True)


def main() -> None:
    print(platform.python_version(), *(f"{p} {version(p)}" for p in ("numba", "open-spiel")))
    process = psutil.Process()
    cores = process.cpu_affinity() if hasattr(process, "cpu_affinity") else None
    if cores:
        process.cpu_affinity(cores[:1])
    compare("Random rounds a second", arena_rounds("zoo"), arena_rounds("cafe"), hearts_rollouts)
    searches = search_playouts("zoo", "play"), search_playouts("cafe", "open"), hearts_ismcts()
    compare("Search playouts a second", *searches)
    moves = python_moves("zoo"), python_moves("cafe"), hearts_python_moves
    compare("Moves a second from Python", *moves)
    picks = python_picks("zoo"), python_picks("cafe"), hearts_python_moves
    compare("Picks a second from Python", *picks)
    zoo, cafe = rates(samples("zoo"), samples("cafe"))
    print(f"Samples a second: Zoo Stock {zoo:,.0f}, Cafe {cafe:,.0f}", flush=True)
    if cores:
        process.cpu_affinity(cores)
    for name in ONE_ROUND:
        one, two = rates(arena_rounds(name, 1), arena_rounds(name, 2), clock=time.perf_counter)
        print(f"Two workers, {name}: {two / one:.2f}x", flush=True)
    for name, games in itertools.product(ONE_ROUND, (100_000, 1_000_000)):
        print(f"Peak memory, {name}, {games:,} games: {peak_megabytes(name, games):.0f} MB")


if __name__ == "__main__":
    main()
