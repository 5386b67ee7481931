"""Taking turns at slow work, so that one address's queue never stands in front of another's."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Hashable
from weakref import WeakValueDictionary

from zoocafe.tables.limits import Caller
from zoocafe.tables.wire.refusals import Refusal

_LONGEST_WAIT = 30


class Turns:
    """Lets each address have one piece of each kind of work under way. Its others wait here."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def turn(self, caller: Caller, kind: Hashable = None) -> AsyncIterator[None]:
        if caller.local:
            yield
            return
        lock = self._locks.setdefault((caller.address, kind), asyncio.Lock())
        try:
            async with asyncio.timeout(_LONGEST_WAIT):
                await lock.acquire()
        except TimeoutError:
            raise Refusal(429, "limit.turns") from None
        try:
            yield
        finally:
            lock.release()
