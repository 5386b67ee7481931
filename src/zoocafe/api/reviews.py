"""The coach's work, on threads of its own that give way to every table."""

import asyncio
import functools
import hashlib
import logging
import time
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import orjson

from zoocafe.api.turns import Turns
from zoocafe.coach.advice import Hint, hint
from zoocafe.coach.review import review
from zoocafe.engine.game import Game
from zoocafe.engine.view import View
from zoocafe.server.workers.searches import give_way, spare_cores
from zoocafe.tables.limits import Allowance, Caller, Limits
from zoocafe.tables.wire.refusals import Refusal

_KEPT = 100
_HINT_SECONDS = 10
_log = logging.getLogger(__name__)


class _Abandoned(Exception):  # noqa: N818
    """Nobody is waiting for a review any more."""


@dataclass
class _Job:
    address: str
    asked: float = field(default_factory=time.monotonic)
    progress: float | None = None
    """None while it waits for a thread."""
    result: bytes | None = None
    failed: bool = False


class Coaching:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._hints_allowed = Allowance(limits, "hints_per_minute", 60)
        self._reviews_allowed = Allowance(limits, "reviews_per_hour", 60 * 60)
        # Apart, so that a hint never waits for a review; and a review gives way even to bots.
        self._hinters = ThreadPoolExecutor(spare_cores(), "hint", give_way)
        self._reviewers = ThreadPoolExecutor(spare_cores(), "review", give_way, (10,))
        self._hint_turns = Turns()
        self._hint = functools.lru_cache(_KEPT)(hint)
        self._under_way: dict[str, _Job] = {}
        self._finished: OrderedDict[str, _Job] = OrderedDict()
        self._closed = False

    def close(self) -> None:
        self._closed = True
        for pool in (self._hinters, self._reviewers):
            pool.shutdown(wait=False, cancel_futures=True)

    async def hint(self, view: View, caller: Caller) -> Hint:
        self._hints_allowed.spend(caller)
        try:
            async with asyncio.timeout(_HINT_SECONDS), self._hint_turns.turn(caller):
                return await asyncio.wrap_future(self._hinters.submit(self._hint, view))
        except TimeoutError:
            raise Refusal(503, "coach.busy") from None

    def begin_review(self, game: Game, seat: int, caller: Caller) -> str:
        """The review's id. Asking again for the same one costs nothing."""
        if not self._limits.reviews:
            raise Refusal(403, "coach.reviews_off")
        record = game.to_record()
        same = [seat, *(record[key] for key in ("game", "options", "first", "deals", "moves"))]
        name = hashlib.sha256(orjson.dumps(same)).hexdigest()[:32]
        if name in self._under_way or name in self._finished:
            return name
        if len(self._under_way) >= self._limits.reviews:
            raise Refusal(429, "limit.reviews", limit=self._limits.reviews)
        share = caller.share_of(self._limits.reviews)
        if sum(job.address == caller.address for job in self._under_way.values()) >= share:
            raise Refusal(429, "limit.reviews_per_address", limit=share)
        self._reviews_allowed.spend(caller)
        job = self._under_way[name] = _Job(caller.address)
        work = asyncio.wrap_future(self._reviewers.submit(self._review, job, game, seat))
        work.add_done_callback(lambda _: self._file_away(name))
        return name

    def report(self, name: str) -> dict[str, Any]:
        if (job := self._under_way.get(name) or self._finished.get(name)) is None:
            raise Refusal(404, "coach.no_review")
        if job.failed:
            self._finished.pop(name, None)  # So that asking again tries again.
            raise Refusal(500, "coach.failed")
        job.asked = time.monotonic()
        result = job.result and orjson.Fragment(job.result)
        return {"review": name, "progress": job.progress, "result": result}

    def _review(self, job: _Job, game: Game, seat: int) -> None:
        def note(progress: float) -> None:
            if self._closed or time.monotonic() - job.asked > self._limits.away_seconds:
                raise _Abandoned
            job.progress = round(progress, 3)

        try:
            note(0.0)
            job.result = orjson.dumps(review(game, seat, note).to_dict())
        except _Abandoned:
            pass
        except Exception:
            _log.exception("A review failed")
            job.failed = True

    def _file_away(self, name: str) -> None:
        job = self._under_way.pop(name)
        if job.result or job.failed:
            self._finished[name] = job
            if len(self._finished) > _KEPT:
                self._finished.popitem(last=False)
