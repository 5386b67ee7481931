"""How strong the bots are: one against copies of another, in every seating.

    python run.py bench ladder PART ... [--tables zoo-4,cafe-3] [--keep FOLDER] [--seconds S]

`yardstick`, `levels` and `options` take minutes. `expert` and `expert-release` take hours of one
core, so give `--keep`: games are saved there, and the same command goes on from them. `--seconds`
limits the time for each cell. `times` times the networks' moves, and `exploit` trains a fresh
network against `learned` for ten minutes a table. No bot was trained or tuned on this seed's deals.
"""

import argparse
import dataclasses
import itertools
import math
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from support import released

import zoocafe
from zoocafe.bots.registry import shipped_for
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.lab.learning import trainer
from zoocafe.simulation.arena import Scoreboard
from zoocafe.simulation.matches import Match, Played
from zoocafe.system.cores import available_cores

SEED = 2026
EXPERT_GAMES = 1560  # For an interval within 2.5 points.
EXPLOIT_SECONDS = 600
TIMED_GAMES = 5
OTHER_RULES: dict[str, list[dict[str, Any]]] = {
    "zoo": [{"lock": False}, {"enclosures": 2, "discards": 1}],
    "cafe": [{"skills": "none"}, {"capacity": 2, "end_hand": 4}],
}


@dataclasses.dataclass
class Table:
    game: GameDefinition
    players: int
    workers: int
    keep: Path | None
    seconds: float

    def meet(
        self,
        bot: str,
        rival: str,
        games: int,
        rules: dict[str, Any] | None = None,
        kind: type[Match] = Match,
    ) -> None:
        bots = [bot, *[rival] * (self.players - 1)]
        match = kind(self.game, self.game.options.read(rules), bots, SEED)
        bot, rival = (name.replace(str(released.FOLDER), "release") for name in (bot, rival))
        rival = "the release's expert" if kind is released.AgainstExpert else rival
        cell = f"{self.game.name}-{self.players} {rules or ''}: {bot} against {rival}"
        scoreboard = Scoreboard(match)
        scoreboard.add(self._played(match, games, re.sub(r"\W+", "-", cell)))
        found = scoreboard.to_dict()["bots"][0]
        low, high = (f"{100 * end:.1f}" for end in found["interval"])
        share = f"{found['win_share']:.1%} ({low}–{high})"
        print(f"{cell}, {scoreboard.games:,} games: {share}", flush=True)

    def _played(self, match: Match, games: int, name: str) -> Played:
        """So many games, or as many as there is time for, after any that were kept."""
        path = self.keep and self.keep / f"{name}.npy"
        rows = np.load(path) if path and path.exists() else np.zeros((0, 1 + self.players), int)
        match.play(0, 0)  # Compiling takes none of the time.
        run, end = max(1, games // 2000), time.monotonic() + self.seconds

        def play(first: int) -> Played | None:
            return match.play(first, min(run, games - first)) if time.monotonic() < end else None

        pool = ThreadPoolExecutor(self.workers)
        try:
            for played in itertools.takewhile(bool, pool.map(play, range(len(rows), games, run))):
                assert played
                rows = np.concatenate([rows, np.column_stack([played.winners, played.scores])])
                if path:
                    np.save(path, rows)
        finally:
            pool.shutdown(cancel_futures=True)
        return Played(0, rows[:, 1:].copy(), rows[:, 0], rows[:, :0])

    def yardstick(self) -> None:
        self.meet("learned", "patient", 2400)
        self.meet("learned", released.weights(self.game.name, self.players), 12_000)
        if self.game.name == "zoo":
            self.meet("learned", "search", 2400, {"lock": False})
            self.meet("patient", "search", 2400)

    def levels(self) -> None:
        self.meet("novice", "random", 24_000)
        self.meet("search", "novice", 2400)
        self.meet("learned", "search", 2400)
        self.meet("learned", "novice", 24_000)

    def expert(self) -> None:
        for rival in ("patient", "learned", "novice"):
            self.meet("expert", rival, EXPERT_GAMES)

    def expert_release(self) -> None:
        self.meet("expert", "random", EXPERT_GAMES, kind=released.AgainstExpert)

    def options(self) -> None:
        usual = self.game.require_network().weights / f"{self.players}.npz"
        for rules in OTHER_RULES[self.game.name]:
            self.meet("learned", "patient", 480, rules)
            self.meet(str(usual), "learned", 12_000, rules)

    def times(self) -> None:
        """CPU time through the public API, over one seat's choices in games among `learned`."""
        spent: dict[str, list[float]] = {"expert": [], "learned": []}
        bots = {name: zoocafe.bot(name, SEED) for name in spent}
        for deal in range(TIMED_GAMES):
            game = zoocafe.new(self.game.name, self.players, SEED + deal)
            while game.to_move:
                view = game.view(seat := game.to_move[0])
                if seat == 0 and len(view.legal_moves()) > 1:
                    for name, bot in bots.items():
                        began = time.process_time()
                        bot.choose(view)
                        spent[name].append(1000 * (time.process_time() - began))
                game.play(seat, bots["learned"].choose(view))
        for name, (_, *times) in spent.items():  # The first move loads the compiled code.
            mean, most = statistics.fmean(times), max(times)
            print(f"{self.game.name}-{self.players} {name}: mean {mean:.2f} ms, most {most:.2f} ms")

    def exploit(self) -> None:
        training, options = trainer(), self.game.options()
        rival = shipped_for(self.game, self.players, options)
        fresh = training.fresh_weights(self.game, self.players, options, seed=1)
        # The learning rate falls over a set number of steps, so a trial finds how many fit.
        trial = itertools.islice(training.train(fresh, 10**9, 1, rival), 5, 50)
        (first, began), *_, (last, ended) = ((each.steps, time.process_time()) for each in trial)
        steps, began = int(EXPLOIT_SECONDS * (last - first) / (ended - began)), time.process_time()
        for weights in training.train(fresh, steps, 1, rival):  # noqa: B007
            pass
        print(f"{steps:,} steps in {time.process_time() - began:.0f} s of CPU")
        with tempfile.TemporaryDirectory() as folder:
            weights.save(path := Path(folder, "fresh.npz"))
            self.meet(str(path), "learned", 24_000)


if __name__ == "__main__":
    flags = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parts = ["yardstick", "levels", "expert", "expert-release", "options", "times", "exploit"]
    flags.add_argument("parts", nargs="+", choices=parts)
    flags.add_argument("--tables", default="zoo-3,zoo-4,cafe-3,cafe-4")
    flags.add_argument("--workers", type=int, default=available_cores())
    flags.add_argument("--keep", type=Path, help="empty it after any change to a bot")
    flags.add_argument("--seconds", type=float, default=math.inf)
    given = flags.parse_args()
    if given.keep:
        given.keep.mkdir(parents=True, exist_ok=True)
    for part, table in itertools.product(given.parts, given.tables.split(",")):
        name, _, size = table.partition("-")
        table = Table(find_game(name), int(size), given.workers, given.keep, given.seconds)
        getattr(table, part.replace("-", "_"))()
