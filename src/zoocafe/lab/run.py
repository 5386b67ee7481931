"""Running the lab, from a request to a report."""

import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from zoocafe.bots.network.weights import Weights
from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.options import Options
from zoocafe.lab import learning
from zoocafe.lab.changes.suggestions import advise
from zoocafe.lab.changes.sweeps import sweep
from zoocafe.lab.changes.trials import Trials
from zoocafe.lab.experiments.measures import figures_of
from zoocafe.lab.experiments.plans import EXPERIMENTS, Arm
from zoocafe.lab.jobs import Bookmark, Job, Results
from zoocafe.lab.playtests import Playtest
from zoocafe.lab.report.content import Report
from zoocafe.lab.request import MAIN, Request, arms_of, default_deals, run_size, swept_option
from zoocafe.lab.study import Figure
from zoocafe.lab.workers import Workers, open_workers, pieces, threads
from zoocafe.system.cores import available_cores

Progress = Callable[[str, int, int], None]
"""Is told the stage, and how much of how much is done.

The stages are `learning`, `playing`, `screening`, `confirming` and `sweeping`.
"""
_SAVE_SECONDS = 2


def _quietly(stage: str, done: int, total: int) -> None:
    pass


def run_lab(
    request: Request,
    *,
    folder: Path | None = None,
    workers: int | None = None,
    scheduler: str | Workers | None = None,
    playtest: Playtest | None = None,
    progress: Progress = _quietly,
) -> Report:
    """To stop it, raise from `progress`. With a folder, the same request later carries on."""
    arms, training, cores = arms_of(request), None, workers or available_cores()
    deals = request.games or default_deals(request, arms[0])
    swept, bookmarks = swept_option(request), list[Bookmark]()
    if request.learn:
        learning.trainer()  # A missing extra is reported before anything slow.
    with open_workers(cores, scheduler, has_custom_bot=arms[0].player.spec is None) as pool:

        def play(stage: str, job: Job) -> Results:
            bookmark = Bookmark(folder, job) if folder else None
            bookmarks.extend([bookmark] if bookmark else [])
            return _finish(job, pool, bookmark, partial(progress, stage))

        if request.learn:
            retrainer = learning.Retrainer(request, folder, cores, partial(progress, "learning"))
            arms, training = retrainer.retrain(arms)
        size = run_size(request.game, arms[0])
        job = Job(request.game, request.players, tuple(arms), request.seed, deals, size)
        report = Report(request, arms, play("playing", job), training, playtest)
        trials = Trials(request, arms[0], deals, play)
        # Someone's own bot may know only the rules that it was written for.
        if request.suggest and arms[0].player.spec and arms[0].weaker.spec:
            report.advice = advise(request, report.faults, report.yardstick, trials)
        report.sweep = sweep(request, swept, trials) if swept else None
    for bookmark in bookmarks:
        bookmark.remove()
    return report


def _finish(
    job: Job, pool: Workers, bookmark: Bookmark | None, show: Callable[[int, int], None]
) -> Results:
    results, saved = bookmark.read() if bookmark else job.nothing_yet(), time.monotonic()
    try:
        show(results.deals, job.deals)
        for piece in pieces(pool, job, results.deals):
            if piece:
                results = results.plus(piece)  # In one step, which Ctrl-C can't split.
            if piece and bookmark and time.monotonic() > saved + _SAVE_SECONDS:
                bookmark.write(results)
                saved = time.monotonic()
            show(results.deals, job.deals)
    finally:
        if bookmark and results.deals:  # A finished job too, since a later one may be stopped.
            bookmark.write(results)
    return results


def measure(
    game: GameDefinition,
    players: int,
    options: Options,
    *,
    deals: int = 1000,
    seed: int = 0,
    weights: Weights | None = None,
    workers: int = 1,
    only: Iterable[str] | None = None,
) -> dict[str, Figure]:
    """Just the figures, for one set of rules. `only` names some `EXPERIMENTS`."""
    usual = arms_of(Request(game, players, options))[0]
    player = usual.player.trained(weights) if weights else usual.player
    arm = Arm(MAIN, options, player, usual.weaker, EXPERIMENTS if only is None else tuple(only))
    job = Job(game, players, (arm,), seed, deals, run_size(game, arm), examples=False)
    with threads(workers) as pool:
        return figures_of(game, _finish(job, pool, None, partial(_quietly, "")).sums, MAIN)
