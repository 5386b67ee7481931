"""Sharing the coach between callers: hints in turn, and a bounded queue of reviews."""

import asyncio
import functools
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json, to_json

from zoocafe.api.queues.turns import Turns
from zoocafe.coach.advice import Hint, hint
from zoocafe.coach.puzzles.collection import Puzzle
from zoocafe.coach.puzzles.solving import verdict
from zoocafe.coach.review import Review, review_steps
from zoocafe.engine.game import Game
from zoocafe.engine.view import View
from zoocafe.tables.clocks import now
from zoocafe.tables.limits import Allowance, Caller, Limits
from zoocafe.tables.ports import Args, R, Workers
from zoocafe.tables.wire.answers import ReviewState
from zoocafe.tables.wire.refusals import Refusal

_KEPT = 100
_HINT_SECONDS = 10
_log = logging.getLogger(__name__)


@dataclass
class _Job:
    address: str
    asked: float = field(default_factory=now)
    progress: float | None = None
    """None while it waits for its turn."""
    result: bytes | None = None
    failed: bool = False
    task: asyncio.Task[None] | None = None


class Coaching:
    def __init__(self, limits: Limits, workers: Workers) -> None:
        self._limits, self._workers = limits, workers
        self._hints_allowed = Allowance(limits, "hints_per_minute", 60)
        self._reviews_allowed = Allowance(limits, "reviews_per_hour", 60 * 60)
        self._reviewers = asyncio.Semaphore(workers.reviews_at_once)
        self._hint_turns = Turns()
        self._hint = functools.lru_cache(_KEPT)(hint)
        self._verdict = functools.lru_cache(_KEPT)(verdict)
        self._under_way: dict[str, _Job] = {}
        self._finished: OrderedDict[str, _Job] = OrderedDict()

    async def hint(self, view: View, caller: Caller) -> Hint:
        return await self._briefly(caller, self._hint, view)

    async def verdict(self, puzzle: Puzzle, move: str, caller: Caller) -> dict[str, Any]:
        return await self._briefly(caller, self._verdict, puzzle, move)

    async def _briefly(self, caller: Caller, work: Callable[[*Args], R], *args: *Args) -> R:
        """It counts as a hint. Work that is late is cached, so asking again soon gets it."""
        self._hints_allowed.spend(caller)
        try:
            async with asyncio.timeout(_HINT_SECONDS), self._hint_turns.turn(caller):
                return await self._workers.run("hint", work, *args)
        except TimeoutError:
            raise Refusal(503, "coach.busy") from None

    def begin_review(self, game: Game, seat: int, caller: Caller) -> str:
        """The review's id. Asking again for the same one costs nothing."""
        if not self._limits.reviews:
            raise Refusal(403, "coach.reviews_off")
        record = game.to_record()
        same = [seat, *(record[key] for key in ("game", "options", "first", "deals", "moves"))]
        name = hashlib.sha256(to_json(same)).hexdigest()[:32]
        if name in self._under_way or name in self._finished:
            return name
        if len(self._under_way) >= self._limits.reviews:
            raise Refusal(429, "limit.reviews", limit=self._limits.reviews)
        share = caller.share_of(self._limits.reviews)
        if sum(job.address == caller.address for job in self._under_way.values()) >= share:
            raise Refusal(429, "limit.reviews_per_address", limit=share)
        self._reviews_allowed.spend(caller)
        job = self._under_way[name] = _Job(caller.address)
        job.task = asyncio.create_task(self._review(name, job, game, seat))
        return name

    def report(self, name: str) -> ReviewState:
        if (job := self._under_way.get(name) or self._finished.get(name)) is None:
            raise Refusal(404, "coach.no_review")
        if job.failed:
            self._finished.pop(name, None)  # So that asking again tries again.
            raise Refusal(500, "coach.failed")
        job.asked = now()
        result = job.result and from_json(job.result)
        return {"review": name, "progress": job.progress, "result": result or None}

    async def _review(self, name: str, job: _Job, game: Game, seat: int) -> None:
        """A step at a time, so that it stops when nobody asks after it any more."""
        try:
            async with self._reviewers:
                steps, job.progress = review_steps(game, seat), 0.0
                while not job.result and now() - job.asked <= self._limits.away_seconds:
                    step = await self._workers.run("review", next, steps)
                    if isinstance(step, Review):
                        job.result, job.progress = to_json(step.to_dict()), 1.0
                    else:
                        job.progress = round(step, 3)
        except Exception:
            _log.exception("A review failed")
            job.failed = True
        del self._under_way[name]
        if job.result or job.failed:
            self._finished[name] = job
            if len(self._finished) > _KEPT:
                self._finished.popitem(last=False)
