"""A table's WebSocket: the caller says who they are, and then mostly listens."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator

import orjson
from fastapi import WebSocket, WebSocketDisconnect

from zoocafe.server.http.requests import caller_of
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller
from zoocafe.tables.presence import Watcher
from zoocafe.tables.seating.tokens import hashed
from zoocafe.tables.wire.refusals import Refusal, explain, status_of
from zoocafe.tables.wire.requests import Hello, Ping
from zoocafe.text.messages import Problem

_HELLO_SECONDS = 10
_GOODBYE_SECONDS = 2
_SOCKETS_PER_TOKEN = 8
_PONG = b'{"type":"pong"}'


class Sockets:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._open = 0
        self._by_address: Counter[str] = Counter()

    async def serve(self, socket: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                with self._counted(caller_of(socket)):
                    await self._attend(socket)
            except Problem as problem:
                await _say_goodbye(socket, problem)

    @contextlib.contextmanager
    def _counted(self, caller: Caller) -> Iterator[None]:
        limits = self._hall.limits
        if self._open >= limits.sockets:
            raise Refusal(429, "limit.sockets", limit=limits.sockets)
        share = caller.share_of(limits.sockets)
        if limits.binds(caller, "sockets_per_address"):
            share = min(share, limits.sockets_per_address)
        if self._by_address[caller.address] >= share:
            raise Refusal(429, "limit.sockets_per_address", limit=share)
        self._open += 1
        self._by_address[caller.address] += 1
        try:
            yield
        finally:
            self._open -= 1
            self._by_address[caller.address] -= 1
            if not self._by_address[caller.address]:
                del self._by_address[caller.address]

    async def _attend(self, socket: WebSocket) -> None:
        limits = self._hall.limits
        try:
            hello = Hello.read(await asyncio.wait_for(_receive(socket), _HELLO_SECONDS))
        except TimeoutError:
            raise Refusal(408, "slow") from None
        key, host_key = (None if t is None else hashed(t) for t in (hello.token, hello.host_token))
        room = await self._hall.find(socket.path_params["table"], caller := caller_of(socket))
        room.seating.role_of(key, host_key)
        watcher = Watcher(key, host_key, caller.address, limits.backlog_bytes)
        alike = [w for w in room.presence.watchers if (w.key, w.host_key) == (key, host_key)]
        if not key and not host_key:
            own = sum(other.address == caller.address for other in alike)
            for count, most in (
                (len(alike), limits.spectators),
                (own, caller.share_of(limits.spectators)),
            ):
                if count >= most:
                    raise Refusal(429, "limit.spectators", limit=most)
        else:
            # A phone that wakes leaves dead sockets behind, and they must not lock it out.
            for oldest in alike[: 1 - _SOCKETS_PER_TOKEN]:
                oldest.dismiss(Refusal(409, "limit.devices"))
        talk = [
            asyncio.create_task(self._listen(socket, watcher)),
            asyncio.create_task(_speak(socket, watcher)),
        ]
        try:
            room.watch(watcher)
            await room.welcome(key)
            if problem := await watcher.dismissal:
                raise problem
        finally:
            for task in talk:
                task.cancel()
            room.unwatch(watcher)

    async def _listen(self, socket: WebSocket, watcher: Watcher) -> None:
        try:
            while True:
                message = await _receive(socket)
                self._hall.requests.spend(caller_of(socket))
                Ping.read(message)
                watcher.post(_PONG)
        except Problem as problem:
            watcher.dismiss(problem)
        except WebSocketDisconnect:
            pass
        finally:
            watcher.dismiss()


async def _speak(socket: WebSocket, watcher: Watcher) -> None:
    # Once the socket is closed, `_listen` hears of it too, and ends the visit.
    with contextlib.suppress(WebSocketDisconnect, RuntimeError):
        while True:
            await socket.send_text((await watcher.next_message()).decode())


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


async def _say_goodbye(socket: WebSocket, problem: Problem) -> None:
    status = status_of(problem)
    message = {"type": "refused", "status": status} | explain(problem)
    with contextlib.suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            await socket.send_text(orjson.dumps(message).decode())
            await socket.close(4000 + status)
