"""The server's `Workers`: threads for the first compilation, the bots, the coach and errands."""

import asyncio
import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from zoocafe.bots.builtin import Bot
from zoocafe.coach import playouts
from zoocafe.coach.advice import hint
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import new
from zoocafe.server.workers.searches import BotThreads, give_way, spare_cores
from zoocafe.tables.ports import Args, Chore, R
from zoocafe.tables.seating.states import STAND_IN
from zoocafe.tables.wire.refusals import Refusal

_LONGEST_WAIT = 300


class Threads:
    def __init__(self, bot_seconds: int) -> None:
        self._bots = BotThreads(bot_seconds)
        self.choose = self._bots.choose
        self.reviews_at_once = spare_cores()
        self._compiled = {game: asyncio.Event() for game in GAMES}
        self._networks = {game: asyncio.Event() for game in GAMES}
        self._wanted: list[str] = []
        self._pools = {
            "errand": ThreadPoolExecutor(1, "errand"),
            "hint": ThreadPoolExecutor(spare_cores(), "hint", give_way),
            "review": ThreadPoolExecutor(spare_cores(), "review", give_way, (10,)),  # Even to bots.
        }

    def start(self) -> None:
        # A daemon, so that Ctrl-C doesn't wait for the compiler.
        loop = asyncio.get_running_loop()
        threading.Thread(target=self._compile_all, args=(loop,), daemon=True).start()

    def close(self) -> None:
        self._bots.close()
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)

    def is_ready(self, game: str) -> bool:
        return self._compiled[game].is_set()

    async def wait_for(
        self, game: str, *, network: bool = False, seconds: int = _LONGEST_WAIT
    ) -> None:
        compiled = (self._networks if network else self._compiled)[game]
        if compiled.is_set():
            return
        if game not in self._wanted:
            self._wanted.append(game)
        try:
            await asyncio.wait_for(compiled.wait(), seconds)
        except TimeoutError:
            raise Refusal(503, "preparing") from None

    async def run(self, chore: Chore, work: Callable[[*Args], R], *args: *Args) -> R:
        return await asyncio.get_running_loop().run_in_executor(self._pools[chore], work, *args)

    def _compile_all(self, loop: asyncio.AbstractEventLoop) -> None:
        for bot, compiled in ((STAND_IN, self._compiled), ("learned", self._networks)):
            left = list(GAMES)
            while left:
                game = next(game for game in (*self._wanted, *left) if game in left)
                if bot == STAND_IN or GAMES[game].network:
                    exercise(game, bot)
                left.remove(game)
                with contextlib.suppress(RuntimeError):  # The server has stopped meanwhile.
                    loop.call_soon_threadsafe(compiled[game].set)


def exercise(name: str, bot: str) -> None:
    """Call every kernel that a table needs."""
    game = new(name, GAMES[name].players[0], seed=0)
    seat = game.to_move[0]
    game.legal_moves(seat)
    if bot != STAND_IN:
        hint(game.view(seat), playouts=1)
        playouts.warm_up(game.view(seat))
    game.play(seat, Bot(bot).choose(game.view(seat)))
