"""What an operator can bound, and the counting that holds callers to it."""

import time
from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple, Self

from pydantic import Field

from zoocafe.engine.options import Options
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import Problem, quoted

_REMEMBERED_ADDRESSES = 50_000
_MOST = 10**9


class Limits(Options):
    message_bytes: int = Field(16_384, ge=1_024, le=_MOST)
    record_bytes: int = Field(262_144, ge=1_024, le=_MOST)
    backlog_bytes: int = Field(524_288, ge=1_024, le=_MOST)
    requests_per_minute: int = Field(3_000, ge=1, le=_MOST)
    tables_per_hour: int = Field(120, ge=1, le=_MOST)
    kilobytes_per_day: int = Field(4_096, ge=1, le=_MOST)
    hints_per_minute: int = Field(30, ge=1, le=_MOST)
    reviews_per_hour: int = Field(60, ge=1, le=_MOST)
    reviews: int = Field(8, ge=0, le=_MOST)
    lab_minutes: int = Field(30, ge=1, le=_MOST)
    sockets_per_address: int = Field(200, ge=1, le=_MOST)
    sockets: int = Field(10_000, ge=1, le=_MOST)
    spectators: int = Field(100, ge=0, le=_MOST)
    tables: int = Field(5_000, ge=1, le=_MOST)
    playouts: int = Field(20_000, ge=0, le=_MOST)
    bot_seconds: int = Field(5, ge=1, le=_MOST)
    away_seconds: int = Field(30, ge=1, le=_MOST)
    idle_seconds: int = Field(300, ge=1, le=_MOST)
    keep_days: int = Field(365, ge=0, le=_MOST)

    @classmethod
    def from_flags(cls, flags: Iterable[str]) -> Self:
        """Limits from texts such as `tables=100`."""
        given = {}
        for flag in flags:
            name, equals, value = flag.partition("=")
            if not equals:
                raise Problem("server.start.limit", got=quoted(flag))
            given[name] = value
        return cls.read(given)

    def binds(self, caller: "Caller", name: str) -> bool:
        """Whether a limit applies. Callers on this machine obey only those that were set."""
        return not caller.local or name in self.model_fields_set


class Caller(NamedTuple):
    address: str
    local: bool
    """On this machine, and not a proxy that speaks for someone else."""

    def share_of(self, places: int) -> int:
        """How many places this address may hold: half, or all for the server's own machine."""
        return places if self.local else max(1, places // 2)


class Allowance:
    """A token bucket for each address, which holds one period's worth."""

    def __init__(self, limits: Limits, name: str, seconds: int) -> None:
        self._limits, self._name, self._seconds = limits, name, seconds
        self._size: int = getattr(limits, name)
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, caller: Caller, cost: int = 1) -> None:
        if not self._limits.binds(caller, self._name):
            return
        now, cost = time.monotonic(), min(cost, self._size)
        left, then = self._buckets.pop(caller.address, (self._size, now))
        left = min(self._size, left + (now - then) * self._size / self._seconds)
        self._buckets[caller.address] = (left if left < cost else left - cost, now)
        if len(self._buckets) > _REMEMBERED_ADDRESSES:
            self._buckets.popitem(last=False)
        if left < cost:
            raise Refusal(429, f"limit.{self._name}", limit=self._size)
