"""Several rule sets on the same deals, with the same players and the same seeds for them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from zoocafe.engine.options import Options
from zoocafe.lab.experiments.measures import figures_of
from zoocafe.lab.experiments.plans import Arm
from zoocafe.lab.jobs import Job, Results
from zoocafe.lab.players import Player
from zoocafe.lab.request import MAIN, Request, run_size
from zoocafe.lab.study import Figures

Play = Callable[[str, Job], Results]
"""Does a job, as the stage of that name."""
_FEWEST_RUNS = 3
"""However short a report is, a trial takes this many runs' worth of its deals, or all of them."""


class Trial(NamedTuple):
    options: Options
    figures: Figures
    gaps: Figures
    """Its figures less those of the first rule set."""


class Trials:
    def __init__(self, request: Request, main: Arm, deals: int, play: Play) -> None:
        self._request, self._deals, self._play = request, deals, play
        self._run_size = run_size(request.game, main)
        # Weights that know only one rule set would play the others worse, and that would show.
        self.player, self._weaker = (
            Player.named(bot.name, request.game, request.players, request.options, general=True)
            for bot in (main.player, main.weaker)
        )

    def deals(self, share: float) -> int:
        """How many deals are about this share of the report's."""
        return min(self._deals, max(_FEWEST_RUNS * self._run_size, round(share * self._deals)))

    def play(
        self,
        stage: str,
        rule_sets: Sequence[Options],
        *,
        deals: int,
        seed: int,
        keys: Iterable[str],
        experiments: Iterable[str],
    ) -> list[Trial]:
        game, wanted = self._request.game, tuple(sorted(experiments))
        arms = tuple(
            Arm(f"{stage}.{place}", options, self.player, self._weaker, wanted, luck_of=MAIN)
            for place, options in enumerate(rule_sets)
        )
        size, kept = -(-self._run_size // 2), tuple(sorted(keys))
        job = Job(game, self._request.players, arms, seed, deals, size, examples=False, keys=kept)
        sums = self._play(stage, job).sums
        return [
            Trial(arm.options, figures_of(game, sums, arm.name), sums.gaps(arm.name, arms[0].name))
            for arm in arms
        ]
