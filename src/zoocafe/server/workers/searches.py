"""The threads that bots think on. Compiled code releases the GIL, so they run beside the loop."""

import asyncio
import contextlib
import itertools
import logging
import os
import queue
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor

from zoocafe.bots.builtin import Bot
from zoocafe.engine.view import View
from zoocafe.system.cores import available_cores
from zoocafe.tables.seating.states import STAND_IN

_PATIENCE_PER_PLAYOUT = 0.0002
_log = logging.getLogger(__name__)


class BotThreads:
    def __init__(self, bot_seconds: int) -> None:
        self._bot_seconds = bot_seconds
        # A core is left for people's moves, and a bot that needs no time waits for no searcher.
        self._searchers = ThreadPoolExecutor(spare_cores(), "search", give_way)
        self._quick = ThreadPoolExecutor(1, "bot")
        self._waiting: queue.PriorityQueue[tuple[float, int, Future[str], Bot, View]]
        self._waiting = queue.PriorityQueue()
        self._arrivals = itertools.count()

    def close(self) -> None:
        for pool in (self._searchers, self._quick):
            pool.shutdown(wait=False, cancel_futures=True)

    async def choose(self, bot: str, view: View, seed: int | None) -> str:
        try:
            async with asyncio.timeout(self._bot_seconds):
                move = await self._ask(Bot(bot, seed), view)
            if move in view.legal_moves():
                return move
            _log.error("The %s bot chose an illegal move", bot)
        except TimeoutError:
            _log.warning("The %s bot took over %s s; %s moved", bot, self._bot_seconds, STAND_IN)
        except Exception:
            _log.exception("The %s bot failed", bot)
        return await self._ask(Bot(STAND_IN, seed), view)

    def _ask(self, bot: Bot, view: View) -> asyncio.Future[str]:
        if not bot.spec.playouts:
            return asyncio.wrap_future(self._quick.submit(bot.choose, view))
        # Short searches overtake long ones, but only for so long.
        place = time.monotonic() + bot.spec.playouts * bot.spec.playout_cost * _PATIENCE_PER_PLAYOUT
        move: Future[str] = Future()
        self._waiting.put((place, next(self._arrivals), move, bot, view))
        self._searchers.submit(self._search_next)
        return asyncio.wrap_future(move)

    def _search_next(self) -> None:
        *_, move, bot, view = self._waiting.get_nowait()
        if move.set_running_or_notify_cancel():
            try:
                move.set_result(bot.choose(view))
            except Exception as error:
                move.set_exception(error)


def spare_cores() -> int:
    return max(1, available_cores() - 1)


def give_way(niceness: int = 5) -> None:
    if sys.platform == "linux":  # Elsewhere this would slow the whole process, not one thread.
        with contextlib.suppress(OSError):
            os.nice(niceness)
