"""The lab, as the judge of a search."""

from dataclasses import dataclass

from zoocafe.bots.registry import general_weights
from zoocafe.engine.options import Options
from zoocafe.lab.learning import adapted
from zoocafe.lab.run import measure
from zoocafe.lab.tuning.aims import Aims, Values


@dataclass(frozen=True)
class LabJudge:
    """Every rule set starts from the general weights, even one that has better of its own."""

    aims: Aims
    workers: int

    def __call__(self, players: int, options: Options, deals: int, seed: int, steps: int) -> Values:
        game = self.aims.game
        weights = adapted(game, players, options, steps, seed) if steps else general_weights(game)
        figures = measure(
            game,
            players,
            options,
            deals=deals,
            seed=seed,
            weights=weights,
            workers=self.workers,
            only=self.aims.experiments(players),
        )
        return {key: figure.value for key, figure in figures.items()}
