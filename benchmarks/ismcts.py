"""OpenSpiel's ISMCTS on our ladder: one seat of it against copies of each of our bots.

    python run.py bench ismcts [--games N] [--playouts N] [--tables zoo-4,cafe-4] [--rungs ...]

It is the Python ISMCTSBot, since the C++ one can't resample a game that is written in Python. So
that Python slows it as little as may be, its random rollouts run in our compiled rules.

A rung is a bot's name, or a name and `=`, which gives that bot the playouts that take as much CPU
time a game as ISMCTS does. Each game has its own deal, and ISMCTS takes each seat in turn.
"""

import argparse
import multiprocessing
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import zoocafe
from zoocafe.adapters.openspiel import Bot
from zoocafe.bots.registry import MAX_PLAYOUTS
from zoocafe.engine.definition import begin, legal_picks, make_move
from zoocafe.engine.moves import shuffle
from zoocafe.engine.picks import any_of, random_pick
from zoocafe.engine.state import State, win_share
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import EMPTY, append, lowest
from zoocafe.kernel.streams import Stream, key_of, next_key
from zoocafe.simulation.intervals import share_interval
from zoocafe.system.cores import available_cores

PILOT_GAMES = 2


@Kernel
def roll_out(state: State, move: int, stream: Stream) -> None:
    table = state.table
    state.news.wanted = False
    while not table.winners:
        if not table.to_move:
            shuffle(state, next_key(stream), 0, stream)
            begin(state)
        me = state.secrets[lowest(table.to_move)]
        while any_of(legal_picks(table, me, move)):
            move = append(move, random_pick(legal_picks(table, me, move), stream))
        make_move(state, me.seat, move)
        move = EMPTY


class CompiledRollouts(mcts.RandomRolloutEvaluator):
    """The same uniformly random actions, to the end of the game."""

    def __init__(self, seed: int) -> None:
        super().__init__()
        self._stream = Stream(key_of(seed, "rollouts"))

    def evaluate(self, state: Any) -> list[float]:
        game = state._game
        world = game._state.copy()
        roll_out(world, game._draft, self._stream)
        return [win_share(world.table, seat) for seat in range(game.players)]


class Setting(NamedTuple):
    table: str
    playouts: int
    uct_c: float
    rival: str


class Outcome(NamedTuple):
    share: float
    seconds: float
    rival_seconds: float
    """For one seat."""


def play(setting: Setting, number: int) -> Outcome:
    name, players = setting.table.split("-")
    game = pyspiel.load_game(f"zoocafe_{name}", {"players": int(players)})
    deals, seat = np.random.default_rng([2026, number + PILOT_GAMES]), number % game.num_players()
    rng = np.random.RandomState(number + PILOT_GAMES)
    bots = [Bot(zoocafe.bot(setting.rival, number * 4 + s)) for s in range(game.num_players())]
    bots[seat] = ismcts.ISMCTSBot(
        game, CompiledRollouts(number), setting.uct_c, setting.playouts, random_state=rng
    )
    # Its own sampler takes no seed.
    bots[seat].set_resampler(lambda state, me: state.resample_from_infostate(me, rng.uniform))
    state, spent = game.new_initial_state(), [0.0] * len(bots)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(deals.choice(state.legal_actions()))
            continue
        began, mover = time.process_time(), state.current_player()
        action = bots[mover].step(state)
        spent[mover] += time.process_time() - began
        state.apply_action(action)
    seconds = spent.pop(seat)
    return Outcome(state.returns()[seat], seconds, statistics.mean(spent))


def warmed_up(setting: Setting, number: int) -> Outcome:
    """So that loading the compiled rules is in nobody's time."""
    if (kind := (setting.table, setting.rival.partition(":")[0])) not in _warm:
        play(setting._replace(playouts=2, rival=setting.rival.split(":")[0]), number)
        _warm.add(kind)
    return play(setting, number)


_warm: set[tuple[str, str]] = set()


def at_equal_time(setting: Setting, pool: Executor) -> Setting:
    """Scale the rival's playouts by what each side spent in a few games on other deals."""
    name, trial = setting.rival.removesuffix("="), 1000
    pilot = partial(warmed_up, setting._replace(rival=f"{name}:{trial}"))
    _, seconds, rival_seconds = map(sum, zip(*pool.map(pilot, range(-PILOT_GAMES, 0)), strict=True))
    playouts = min(MAX_PLAYOUTS, max(1, round(trial * seconds / rival_seconds)))
    return setting._replace(rival=f"{name}:{playouts}")


def ladder(given: argparse.Namespace, pool: Executor) -> Iterator[str]:
    for table in given.tables.split(","):
        for rung in given.rungs.split(","):
            rival = f"search:{given.playouts}" if rung == "search" else rung
            setting = Setting(table, given.playouts, given.uct_c, rival)
            setting = at_equal_time(setting, pool) if rung.endswith("=") else setting
            outcomes = pool.map(partial(warmed_up, setting), range(given.games))
            shares, seconds, rival_seconds = np.array(list(outcomes)).T
            variance = shares.var(ddof=1) / given.games
            low, high = share_interval(shares.mean(), variance, given.games)
            yield (
                f"{table}: ISMCTS:{given.playouts} against {setting.rival} wins {shares.mean():.1%}"
                f" ({low:.1%} to {high:.1%}) of {given.games} games; CPU seconds a game and seat:"
                f" {seconds.mean():.3f} against {rival_seconds.mean():.3f}"
            )


def main() -> None:
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    flags.add_argument("--games", type=int, default=120)
    flags.add_argument("--playouts", type=int, default=100)
    flags.add_argument("--uct-c", type=float, default=0.7)
    flags.add_argument("--tables", default="cafe-4,zoo-4")
    flags.add_argument("--rungs", default="search,search=")
    flags.add_argument("--workers", type=int, default=available_cores())
    given = flags.parse_args()
    with ProcessPoolExecutor(given.workers, multiprocessing.get_context("spawn")) as pool:
        for line in ladder(given, pool):
            print(line, flush=True)


if __name__ == "__main__":
    main()
