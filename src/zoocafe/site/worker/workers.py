"""The `Workers` of a site. There is one thread, so slow work waits for a lull in the requests."""

import asyncio
import contextlib
import inspect
import logging
from collections.abc import Callable, Iterator
from typing import cast

from zoocafe.bots.builtin import Bot
from zoocafe.engine.view import View
from zoocafe.tables.ports import Args, Chore, R
from zoocafe.tables.seating.states import STAND_IN

_BREATH_SECONDS = 0.004
"""Long enough for what was published to be sent, and for a waiting request to come in."""
_LONGEST_LULL_WAIT = 0.25
_log = logging.getLogger(__name__)


class OneThread:
    reviews_at_once = 1

    def __init__(self) -> None:
        self._requests = 0
        self._slow_work = asyncio.Lock()

    @contextlib.contextmanager
    def answering(self) -> Iterator[None]:
        """A request is under way, which a bot's thinking would hold up."""
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1

    def is_ready(self, game: str) -> bool:
        return True

    async def wait_for(self, game: str, *, network: bool = False, seconds: int = 0) -> None:
        """The kernels and the networks are all here before the first request."""

    async def choose(self, bot: str, view: View, seed: int | None) -> str:
        async with self._slow_work:
            await self._lull()
            try:
                return Bot(bot, seed).choose(view)
            except Exception:
                _log.exception("The %s bot failed", bot)
                return Bot(STAND_IN, seed).choose(view)

    async def run(self, chore: Chore, work: Callable[[*Args], R], *args: *Args) -> R:
        if chore == "review":
            async with self._slow_work:
                await self._lull()
                return work(*args)
        result = work(*args)
        return cast(R, await result) if inspect.isawaitable(result) else result

    async def _lull(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_LULL_WAIT):
                await asyncio.sleep(_BREATH_SECONDS)
                while self._requests:
                    await asyncio.sleep(_BREATH_SECONDS)
