"""How strong the bots are: one against copies of another, in every seating.

    python run.py bench ladder PART ... [--tables zoo-4,cafe-3]

`quick` takes minutes, and `expert` over an hour of one core. `options` sets the general weights
against their rivals under other rules, and `times` times the networks' moves. `exploit` trains a
fresh network against `learned` for ten minutes a table. No bot was trained or tuned on this
seed's deals.
"""

import argparse
import dataclasses
import itertools
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import zoocafe
from zoocafe.bots.registry import shipped_for
from zoocafe.coach.levels import playing
from zoocafe.engine.definition import GameDefinition, find_game
from zoocafe.lab.learning import trainer
from zoocafe.simulation.arena import run_arena
from zoocafe.simulation.matches import Match

SEED = 2026
EXPERT_GAMES = {"zoo": 1080, "cafe": 960}
EXPLOIT_SECONDS = 600
TIMED_GAMES = 5
OTHER_RULES: dict[str, list[dict[str, Any]]] = {
    "zoo": [{"rounds": 1, "lock": False}, {"enclosures": 2, "discards": 1}],
    "cafe": [{"skills": "none"}, {"capacity": 2, "end_hand": 4}],
}


@dataclasses.dataclass
class Table:
    game: GameDefinition
    players: int
    workers: int | None

    def meet(self, bot: str, rival: str, games: int, rules: dict[str, Any] | None = None) -> None:
        bots = [bot, *[rival] * (self.players - 1)]
        match = Match(self.game, self.game.options.read(rules), bots, SEED)
        found = run_arena(match, games, self.workers)["bots"][0]
        low, high = (f"{100 * end:.1f}" for end in found["interval"])
        where = f"{self.game.name}-{self.players} {rules or ''}"
        share = f"{found['win_share']:.1%} ({low}–{high})"
        print(f"{where}: {Path(bot).name} against {rival}, {games:,} games: {share}", flush=True)

    def quick(self) -> None:
        self.meet("novice", "random", 24_000)
        self.meet("search", "novice", 2400)
        self.meet("learned", "novice", 24_000)
        self.meet("learned", "search", 2400)

    def expert(self) -> None:
        for rival in ("search", "learned"):
            self.meet("expert", rival, EXPERT_GAMES[self.game.name])

    def options(self) -> None:
        usual = self.game.require_network().weights / f"{self.players}.npz"
        for rules in OTHER_RULES[self.game.name]:
            self.meet("learned", "search", 480, rules)
            self.meet(str(usual), "learned", 12_000, rules)
            seated = playing("learned", self.game, self.players, self.game.options.read(rules))
            if seated != "learned":
                self.meet(seated, "search", 480, rules)
                self.meet("expert", "search", 240, rules)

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
    flags.add_argument(
        "parts", nargs="+", choices=["quick", "expert", "options", "times", "exploit"]
    )
    flags.add_argument("--tables", default="zoo-3,zoo-4,cafe-3,cafe-4")
    flags.add_argument("--workers", type=int)
    given = flags.parse_args()
    for part, table in itertools.product(given.parts, given.tables.split(",")):
        name, _, size = table.partition("-")
        getattr(Table(find_game(name), int(size), given.workers), part)()
