"""Who is at a table now. None of this is stored."""

import asyncio
import math
from collections import deque

from zoocafe.tables.clocks import now
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import Problem

_REACTIONS, _REACTION_SECONDS = 6, 10
_WATCHERS_PER_TOKEN = 8


class Watcher:
    """One socket's place at a table, with what is yet to be sent to it."""

    def __init__(
        self, key: str | None, host_key: str | None, address: str, backlog_bytes: int
    ) -> None:
        self.key, self.host_key, self.address = key, host_key, address
        self.events_sent = 0
        self.dismissal: asyncio.Future[Problem | None] = asyncio.get_running_loop().create_future()
        self._room_left = backlog_bytes
        self._outbox: deque[bytes] = deque()
        self._posted = asyncio.Event()

    def post(self, message: bytes) -> None:
        """Never waits: a reader who falls too far behind is dismissed, and can start afresh."""
        if self.dismissal.done():
            return
        if self._outbox and len(message) > self._room_left:
            self._outbox.clear()
            self.dismiss(Refusal(408, "limit.backlog_bytes"))
            return
        self._room_left -= len(message)
        self._outbox.append(message)
        self._posted.set()

    def dismiss(self, why: Problem | None = None) -> None:
        """End the visit. There is no reason to give to someone who has hung up."""
        if not self.dismissal.done():
            self.dismissal.set_result(why)

    async def next_message(self) -> bytes:
        while not self._outbox:
            self._posted.clear()
            await self._posted.wait()
        self._room_left += len(self._outbox[0])
        return self._outbox.popleft()


class Presence:
    """A token's holder is connected while a socket is open, or for a while after a request."""

    def __init__(self, away_seconds: float) -> None:
        self.watchers: list[Watcher] = []
        self._away_seconds = away_seconds
        self._opened = now()
        self._asked: dict[str, float] = {}
        self._left: dict[str, float] = {}
        self._reactions: dict[int, deque[float]] = {}

    @property
    def spectators(self) -> int:
        return sum(not watcher.key and not watcher.host_key for watcher in self.watchers)

    def admit(self, new: Watcher, spectators: int, spectators_per_address: int) -> None:
        alike = [w for w in self.watchers if (w.key, w.host_key) == (new.key, new.host_key)]
        if new.key or new.host_key:
            # A phone that wakes leaves dead sockets behind, and they must not lock it out.
            for oldest in alike[: 1 - _WATCHERS_PER_TOKEN]:
                oldest.dismiss(Refusal(409, "limit.devices"))
        elif len(alike) >= spectators:
            raise Refusal(429, "limit.spectators", limit=spectators)
        elif sum(other.address == new.address for other in alike) >= spectators_per_address:
            raise Refusal(429, "limit.spectators", limit=spectators_per_address)
        self.watchers.append(new)

    def note_request(self, key: str) -> None:
        self._asked[key] = now()

    def broadcast(self, seat: int, reaction: bytes) -> None:
        """Pass on a seat's reaction, unless it is making a nuisance of them."""
        recent = self._reactions.setdefault(seat, deque(maxlen=_REACTIONS))
        if len(recent) == _REACTIONS and now() - recent[0] < _REACTION_SECONDS:
            raise Refusal(429, "limit.reactions")
        recent.append(now())
        self.tell_all(reaction)

    def tell_all(self, message: bytes) -> None:
        for watcher in self.watchers:
            watcher.post(message)

    def keep_only(self, keys: set[str]) -> None:
        """Forget those who have given up a seat, or been removed from one."""
        for times in (self._asked, self._left):
            for key in times.keys() - keys:
                del times[key]

    def remove(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        for key in filter(None, (watcher.key, watcher.host_key)):
            self._asked.pop(key, None)
            self._left[key] = now()

    def connected(self) -> set[str]:
        since = now() - self._away_seconds
        keys = {key for watcher in self.watchers for key in (watcher.key, watcher.host_key) if key}
        return keys | {key for key, asked in self._asked.items() if asked > since}

    def long_gone(self, keys: set[str]) -> bool:
        """Whether the last of these went longer ago than a reload or a restart takes."""
        last = max([self._opened, *(self._left.get(key, -math.inf) for key in keys)])
        return now() - last > self._away_seconds
