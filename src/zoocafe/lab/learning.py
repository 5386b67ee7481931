"""Training players for the rules under study, before they are measured."""

import contextlib
import dataclasses
import hashlib
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from zoocafe.bots.network.weights import Weights, load_weights
from zoocafe.bots.registry import general_weights
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.kernel.streams import key_of
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.experiments.plans import UNBARRED, Arm
from zoocafe.lab.players import Player
from zoocafe.lab.request import AGAINST, MAIN, Request, run_size
from zoocafe.lab.statistics.sums import Sums
from zoocafe.lab.study import Figure, Unit, study_of
from zoocafe.lab.transcripts import Tally
from zoocafe.lab.workers import HEARTBEAT_SECONDS
from zoocafe.system.extras import needing
from zoocafe.text.messages import Problem

TRAINED = "trained."
"""With a number added, an arm of players from that training seed."""
DEFAULT_STEPS = 2_400_000
_BARRED_SHARE = 1 / 3
_TRIAL_RUNS = 32
_CHECKPOINT_SECONDS = 20


class Training(NamedTuple):
    steps: int
    trials: dict[str, Figure]
    """By arm: how often one trained player won among the players that it started from."""


class _TrainingRun(NamedTuple):
    start: Weights
    options: Options
    steps: int
    seed: int
    in_one_seat: bool = False
    """Whether it learns against copies of its start, and not against itself."""
    barred: tuple[int, ...] = ()


def trainer() -> Any:
    with needing("train"):
        from zoocafe.training import trainer
    return trainer


def adapted(game: GameDefinition, players: int, options: Options, steps: int, seed: int) -> Weights:
    """The general weights, trained on under these options."""
    run = _TrainingRun(general_weights(game), options, steps, seed)
    weights = _initial_weights(run, players)
    for weights in _checkpoints(run, weights):  # noqa: B007, B020
        pass
    return dataclasses.replace(weights, extras={})


def _initial_weights(run: _TrainingRun, players: int) -> Weights:
    return dataclasses.replace(
        run.start, players=players, options=run.options, steps=0, extras={}, general=False
    )


def _checkpoints(run: _TrainingRun, weights: Weights) -> Iterator[Weights]:
    rival = run.start if run.in_one_seat else None
    yield from trainer().train(weights, run.steps, run.seed, rival, barred=run.barred)


class Retrainer:
    """Trains a request's players, several at a time. Each is kept in `folder`, if there is one."""

    def __init__(
        self, request: Request, folder: Path | None, workers: int, show: Callable[[int, int], None]
    ) -> None:
        self._request, self._folder, self._workers, self._show = request, folder, workers, show
        self._steps = request.steps or DEFAULT_STEPS
        self._done: dict[str, int] = {}
        self._stop = threading.Event()
        habits = study_of(request.game).habits(request.options)
        self._bars = {habit.name: habit.barred for habit in habits if habit.barred}
        # A comparison spends the time that retraining would take on its second rule set.
        self._bars = {UNBARRED: ()} | self._bars if self._bars and request.against is None else {}
        self._barred_steps = max(1, int(self._steps * _BARRED_SHARE))
        self._total = self._steps * (2 + (request.against is not None))
        self._total += self._barred_steps * len(self._bars)

    def retrain(self, arms: list[Arm]) -> tuple[list[Arm], Training]:
        """The arms with trained players in them, unless a trial shows that those got worse."""
        by_name = {arm.name: arm for arm in arms}
        starts = {f"{TRAINED}1": arms[0], f"{TRAINED}2": arms[0], AGAINST: by_name.get(AGAINST)}
        learners = {name: arm for name, arm in starts.items() if arm}
        runs = {name: self._run_for(name, arm, self._steps) for name, arm in learners.items()}
        trained = {
            name: dataclasses.replace(
                learners[name], name=name, player=learners[name].player.trained(w)
            )
            for name, w in self._train(runs).items()
        }
        trials = {name: self._trial(arm, learners[name].player) for name, arm in trained.items()}
        by_name |= {name: arm for name, arm in trained.items() if name != AGAINST}
        leads = [name for name in (f"{TRAINED}1", AGAINST) if name in trained]
        if all(trials[name].high >= 1 / self._request.players for name in leads):
            by_name |= {MAIN: dataclasses.replace(trained[leads[0]], name=MAIN)}
            by_name |= {name: trained[name] for name in leads[1:]}
            del by_name[leads[0]]
        by_name[MAIN] = self._with_retrained(by_name[MAIN])
        return list(by_name.values()), Training(self._steps, trials)

    def _with_retrained(self, main: Arm) -> Arm:
        """Training against fixed opponents gains something by itself, so a control has no bar."""
        run = self._run_for("barred", main, self._barred_steps)._replace(in_one_seat=True)
        names = {habit or "no-habit": habit for habit in self._bars}
        runs = {name: run._replace(barred=self._bars[h]) for name, h in names.items()}
        trained = {names[name]: main.player.trained(w) for name, w in self._train(runs).items()}
        return dataclasses.replace(main, retrained=trained)

    def _run_for(self, name: str, arm: Arm, steps: int) -> _TrainingRun:
        assert arm.player.weights
        return _TrainingRun(
            arm.player.weights, arm.options, steps, key_of(self._request.seed, name)
        )

    def _train(self, runs: Mapping[str, _TrainingRun]) -> dict[str, Weights]:
        pool = ThreadPoolExecutor(self._workers)
        try:
            tasks = {name: pool.submit(self._train_one, name, c) for name, c in runs.items()}
            while wait(tasks.values(), HEARTBEAT_SECONDS).not_done:
                self._show(sum(self._done.copy().values()), self._total)
            self._show(sum(self._done.values()), self._total)
            return {name: task.result() for name, task in tasks.items()}
        except BaseException:
            self._stop.set()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _train_one(self, name: str, run: _TrainingRun) -> Weights:
        weights, path = _initial_weights(run, self._request.players), self._path(name, run)
        if path:
            with contextlib.suppress(Problem):  # Not begun yet, or damaged.
                weights = load_weights(path)
        saved = time.monotonic()
        for weights in _checkpoints(run, weights):  # noqa: B020
            self._done[name] = min(weights.steps, run.steps)
            if path and time.monotonic() > saved + _CHECKPOINT_SECONDS:
                weights.save(path)
                saved = time.monotonic()
            if self._stop.is_set():
                return weights
        self._done[name] = run.steps
        if path:
            dataclasses.replace(weights, extras={}).save(path)
        return weights

    def _path(self, name: str, run: _TrainingRun) -> Path | None:
        facts = repr((self._request.players, run[1:])).encode()
        digest = hashlib.sha256(run.start.net.tobytes() + facts).hexdigest()[:8]
        return self._folder and self._folder / "players" / f"{name}-{digest}.npz"

    def _trial(self, arm: Arm, start: Player) -> Figure:
        """On deals of its own, so that choosing the players doesn't bias what they then show."""
        game, players = self._request.game, self._request.players
        seed, size, sums = key_of(self._request.seed, "trial"), run_size(game, arm), Sums([MAIN])
        for first in range(0, _TRIAL_RUNS * size, size):
            plan = counterfactuals.deal(
                game, players, arm.options, seed, range(first, first + size)
            )
            plan = plan.only(np.arange(size).repeat(2))
            alone = np.eye(players, dtype=np.int64)[np.arange(2 * size) % players]
            plan.seats[..., counterfactuals.PLAYER] = alone
            games = counterfactuals.play(
                game, arm.options, (start, arm.player), plan, watched=False
            )
            won = (games.wins * alone).sum(1).reshape(size, 2)
            sums = sums.plus(Sums.of({MAIN: {"trial": Tally(won.sum(1), np.full(size, 2))}}))
            self._show(sum(self._done.values()), self._total)
        figure = sums.figure("trial", Unit.SHARE, MAIN)
        assert figure
        return figure
