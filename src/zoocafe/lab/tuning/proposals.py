"""Which rules to try next: Optuna's tree-structured Parzen estimator, fed from the journal."""

from collections.abc import Sequence
from random import Random

from zoocafe.engine.options import Options
from zoocafe.kernel.streams import key_of
from zoocafe.lab.tuning.journal import Scored
from zoocafe.lab.tuning.space import Space
from zoocafe.system.extras import needing

with needing("tune"):
    import optuna

_RANDOM_TRIALS = 20


class Proposals:
    """A proposal depends only on the seed and the trials before it, so a search resumes exactly."""

    def __init__(self, space: Space, seed: int) -> None:
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        self._space, self._seed, self._told = space, seed, 0
        self._study = optuna.create_study(direction="maximize")
        self._distributions: dict[str, optuna.distributions.BaseDistribution] = {
            path: optuna.distributions.CategoricalDistribution(range(len(values)))
            for path, values in space.choices.items()
        }

    def after(self, trials: Sequence[Scored]) -> Options:
        if not trials:
            return self._space.start
        for trial in trials[self._told :]:
            if point := self._space.point_of(self._space.game.options.read(trial.options)):
                self._study.add_trial(
                    optuna.create_trial(
                        params=point, distributions=self._distributions, value=trial.score
                    )
                )
        self._told = len(trials)
        seed = key_of(self._seed, f"proposal {len(trials)}") % 2**32
        self._study.sampler = optuna.samplers.TPESampler(
            seed=seed,
            n_startup_trials=_RANDOM_TRIALS,
            multivariate=False,
            constant_liar=False,
        )
        asked = self._study.ask(self._distributions)
        # Its score comes back with the journal, like every other.
        self._study.tell(asked, state=optuna.trial.TrialState.FAIL)
        return self._space.trimmed(self._space.options_at(asked.params), Random(seed))
