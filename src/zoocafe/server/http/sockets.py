"""A table's WebSocket: the caller says who they are, and then mostly listens."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import Iterator

from pydantic_core import to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller
from zoocafe.tables.presence import Watcher
from zoocafe.tables.wire.answers import Pong, RefusalPush
from zoocafe.tables.wire.refusals import Refusal, explain, status_of
from zoocafe.tables.wire.requests import Hello, Ping
from zoocafe.text.messages import Problem

_HELLO_SECONDS = 10
_GOODBYE_SECONDS = 2
_PONG = to_json(Pong(type="pong"))


class Sockets:
    def __init__(self, hall: Hall) -> None:
        self._hall = hall
        self._open = 0
        self._by_address: Counter[str] = Counter()

    async def serve(self, socket: WebSocket) -> None:
        with contextlib.suppress(WebSocketDisconnect):
            await socket.accept()
            try:
                with self._counted(socket.scope["caller"]):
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
        try:
            hello = Hello.read(await asyncio.wait_for(_receive(socket), _HELLO_SECONDS))
        except TimeoutError:
            raise Refusal(408, "slow") from None
        table, caller = socket.path_params["table"], socket.scope["caller"]
        async with self._hall.watching(table, caller, hello) as watcher:
            both_ways = (self._listen(socket, watcher), _speak(socket, watcher))
            talk = [asyncio.create_task(way) for way in both_ways]
            try:
                if problem := await watcher.dismissal:
                    raise problem
            finally:
                for task in talk:
                    task.cancel()

    async def _listen(self, socket: WebSocket, watcher: Watcher) -> None:
        try:
            while True:
                message = await _receive(socket)
                self._hall.requests.spend(socket.scope["caller"])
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
    message = RefusalPush(type="refused", status=status, **explain(problem))
    with contextlib.suppress(TimeoutError, RuntimeError):
        async with asyncio.timeout(_GOODBYE_SECONDS):
            await socket.send_text(to_json(message).decode())
            await socket.close(4000 + status)
