"""One option at each of its values."""

from typing import Any, NamedTuple

from zoocafe.lab.changes.trials import Trial, Trials
from zoocafe.lab.experiments.plans import experiment_for
from zoocafe.lab.request import Request
from zoocafe.lab.study import study_of

_SHARE_IN_ALL = 2.0
"""All the values together play this many times the report's deals, and at most half each."""


class Sweep(NamedTuple):
    option: str
    trials: dict[Any, Trial]
    """By value, with numbers in order and then any words."""
    deals: int


def sweep(request: Request, option: str, trials: Trials) -> Sweep:
    options, study = request.options, study_of(request.game)
    values = sorted(options.values_of(option), key=lambda value: type(value) is not int)
    deals = trials.deals(min(0.5, _SHARE_IN_ALL / len(values)))
    played = trials.play(
        "sweeping",
        [options.read(options.to_dict() | {option: value}) for value in values],
        deals=deals,
        seed=request.seed,
        keys=study.headlines,
        experiments={name for key in study.headlines if (name := experiment_for(key, study))},
    )
    return Sweep(option, dict(zip(values, played, strict=True)), deals)
