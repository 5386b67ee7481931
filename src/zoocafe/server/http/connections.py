"""Uvicorn's fastest HTTP protocol, with the bounds that it lacks."""

import asyncio
import sys
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# Windows' usual loop stops listening for good after one failed accept (cpython#93821). Its other
# loop rests on `select`, which fails past 512 sockets.
USE_SELECT = sys.platform == "win32"
_MOST_SELECTED = 500
_MOST_HEADER_BYTES = 16_384


class _Corked:
    """Sends a response's head and body together, which saves a system call and a packet."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._held = transport, b""

    def write(self, data: bytes) -> None:
        if not self._held:
            asyncio.get_running_loop().call_soon(self._flush)
        self._held += data

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def _flush(self) -> None:
        held, self._held = self._held, b""
        if not self._transport.is_closing():
            self._transport.write(held)


class Connection(HttpToolsProtocol):
    """Bounds the size of a request's headers, and the wait for them."""

    _header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if USE_SELECT and len(self.connections) > _MOST_SELECTED:
            transport.abort()
        else:
            self._close_if_still(idle_since=self)

    def data_received(self, data: bytes) -> None:
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > _MOST_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The headers are too large.")

    def on_headers_complete(self) -> None:
        self._header_bytes = 0
        super().on_headers_complete()
        if self.cycle:  # A request for a WebSocket has none.
            self.cycle.transport = cast(asyncio.Transport, _Corked(self.transport))

    def on_body(self, body: bytes) -> None:
        self._header_bytes = 0
        super().on_body(body)

    def _close_if_still(self, idle_since: object) -> None:
        idle = self.cycle is None or self.cycle.response_complete
        if self not in self.connections:
            return
        if idle and self.cycle is idle_since:
            self.transport.close()
        else:
            since = self.cycle if idle else self
            self.loop.call_later(self.timeout_keep_alive, self._close_if_still, since)
