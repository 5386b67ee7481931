"""Changes that mend a report's faults.

Many are screened on deals of their own. The best of many noisy tries looks better than it is, so
the few that are picked play the report's deals, and only those figures are shown.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from zoocafe.engine.options import Options
from zoocafe.kernel.streams import key_of
from zoocafe.lab.changes.effects import Effect, Fault, Yardstick
from zoocafe.lab.changes.trials import Trial, Trials
from zoocafe.lab.experiments.plans import experiment_for
from zoocafe.lab.players import Player
from zoocafe.lab.request import Request
from zoocafe.lab.statistics.significance import beyond_chance
from zoocafe.lab.study import Study

Change = Mapping[str, Any]
"""Options, and their new values."""

_FOR_A_FAULT = 2
_SCREENING, _CONFIRMING = 1 / 16, 1 / 6
"""The share of the report's deals that each stage plays."""
_SLOW_EXPERIMENTS = {"cards", "study"}
_PROMISING = 2.0  # Standard errors.
_SIDE_EFFECT, _MOST_SIDE_EFFECT = 0.5, 2.0
"""What another measure counts for in the screening, and the most margins that it counts for."""


class Suggestion(NamedTuple):
    options: Options
    effects: list[Effect]
    """Only those beyond chance."""
    together: bool
    """Whether it joins the first picks for several faults."""


class Advice(NamedTuple):
    by_fault: dict[str, list[Suggestion]]
    """By the key of each fault that changes were tried for."""
    screened: list[Options]
    screening_deals: int
    deals: int
    player: Player


def advise(
    request: Request, faults: Sequence[Fault], yardstick: Yardstick, trials: Trials
) -> Advice | None:
    """None if there is nothing to try."""
    study, options = yardstick.study, request.options
    # No change is retrained for, so a trial can't show what practice would do with it.
    faults = [fault for fault in faults if not fault.check.key.startswith("retrained.")]
    changes = {_changed(options, change): change for change in _candidates(study, options, faults)}
    changes.pop(options, None)
    if not faults or not changes:
        return None
    needed = {name for fault in faults if (name := experiment_for(fault.check.key, study))}
    pace = 1 / (1 + len(needed & _SLOW_EXPERIMENTS))
    few, many = trials.deals(pace * _SCREENING), trials.deals(pace * _CONFIRMING)

    start, *screened = trials.play(
        "screening",
        [options, *changes],
        deals=few,
        seed=key_of(request.seed, "screening"),
        keys=yardstick.keys,
        experiments=needed,
    )
    promise = {each.options: _promise(start, each, yardstick) for each in screened}
    picks = _picks(faults, changes, promise)
    by_fault: dict[str, list[Suggestion]] = {key: [] for key in picks}
    advice = Advice(by_fault, list(changes), few, many, trials.player)
    if not any(picks.values()):
        return advice

    joint = _changed(options, _joined([changes[its[0]] for its in picks.values() if its]))
    if joint not in changes:
        next(its for its in picks.values() if its).append(joint)
    finalists = list(dict.fromkeys(each for its in picks.values() for each in its))
    start, *confirmed = trials.play(
        "confirming",
        [options, *finalists],
        deals=many,
        seed=request.seed,
        keys=yardstick.keys,
        experiments=needed | {"strength", "habits"},
    )
    effects = {each.options: _effects(start, each, yardstick) for each in confirmed}
    for key, its in picks.items():
        by_fault[key] += (
            Suggestion(each, effects[each], together=each not in changes)
            for each in its
            if any(effect.key == key and effect.gain > 0 for effect in effects[each])
        )
    return advice


def _candidates(study: Study, options: Options, faults: Sequence[Fault]) -> Iterator[Change]:
    """Each plain option a step either way, and then the game's own ideas."""
    idle = set(study.idle_options(options))
    for name in type(options).model_fields:
        now = getattr(options, name)
        for value in () if name in idle else options.values_of(name):
            if type(value) is not int or (type(now) is int and abs(value - now) == 1):
                yield {name: value}
    yield from study.changes(options, [fault.check for fault in faults])


def _changed(options: Options, change: Change) -> Options:
    return options.read(options.to_dict() | dict(change))


def _joined(changes: Sequence[Change]) -> Change:
    """Where two set the same option, the earlier has its way."""
    return {name: value for change in reversed(changes) for name, value in change.items()}


def _promise(start: Trial, trial: Trial, yardstick: Yardstick) -> dict[str, float]:
    """For each measure that a change seems to relieve: by how much, with its side effects."""
    seen = {key: gap for key, gap in trial.gaps.items() if abs(gap.value) > _PROMISING * gap.error}
    effects = yardstick.effects(start.figures, trial.figures, seen)
    side = {e.key: max(-_MOST_SIDE_EFFECT, min(e.gain, _MOST_SIDE_EFFECT)) for e in effects}
    return {
        key: yardstick.strain(key, before)
        - yardstick.strain(key, after)
        + _SIDE_EFFECT * (sum(side.values()) - side[key])
        for key, before, after, _, gain in effects
        if gain > 0
    }


def _picks(
    faults: Sequence[Fault],
    changes: Mapping[Options, Change],
    promise: Mapping[Options, Mapping[str, float]],
) -> dict[str, list[Options]]:
    """For each fault, the most promising changes, each to another option."""
    picks: dict[str, list[Options]] = {}
    for key in (fault.check.key for fault in faults):
        helpful = sorted((c for c in changes if key in promise[c]), key=lambda c: -promise[c][key])
        earlier = {each for its in picks.values() for each in its}
        by_option: dict[tuple[str, ...], Options] = {}
        for each in helpful:
            names = tuple(changes[each])
            # One value that mends two faults is better advice than two values.
            if names not in by_option or (each in earlier and by_option[names] not in earlier):
                by_option[names] = each
        picks[key] = list(by_option.values())[:_FOR_A_FAULT]
    return picks


def _effects(start: Trial, trial: Trial, yardstick: Yardstick) -> list[Effect]:
    shown = {key: trial.gaps[key] for key in beyond_chance(trial.gaps)}
    return yardstick.effects(start.figures, trial.figures, shown)
