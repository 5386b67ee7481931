"""Starting and stopping the server."""

import asyncio
import contextlib
import ipaddress
from collections.abc import AsyncIterator
from pathlib import Path

import uvicorn

from zoocafe.api.services import Services
from zoocafe.server import addresses
from zoocafe.server.http import connections
from zoocafe.server.http.app import make_app
from zoocafe.server.http.guard import Guard
from zoocafe.server.storage.database import Storage
from zoocafe.server.workers.lab_runs import LabRuns
from zoocafe.server.workers.threads import Threads
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Limits

_SILENCE_SECONDS = 30


class Server:
    """Holds the data folder and the port from its making, so that trouble shows before `run`."""

    def __init__(
        self,
        folder: Path,
        host: str,
        port: int,
        limits: Limits,
        public_url: str | None = None,
        *,
        allow_lab: bool = False,
    ) -> None:
        public_url = None if public_url is None else addresses.check_public_url(public_url)
        with contextlib.ExitStack() as opened:
            self.storage = opened.enter_context(contextlib.closing(Storage(folder)))
            self._listener = opened.enter_context(addresses.listen(host, port))
            self._opened = opened.pop_all()
        host, port = self._listener.getsockname()[:2]
        self.url = addresses.own_url(host, port)
        self.shared_urls = [public_url] if public_url else addresses.lan_urls(host, port)
        self._threads = Threads(limits.bot_seconds)
        self.hall = Hall(self.storage, self._threads, limits)
        invite_base = next(iter(self.shared_urls), None)
        private = ipaddress.ip_address(host).is_loopback
        self.lab = LabRuns(
            folder / "lab",
            for_all=allow_lab,
            for_local=private and not public_url,
            minutes=limits.lab_minutes,
        )
        self._opened.callback(self.lab.close)
        app = make_app(Services(self.hall, self.lab, invite_base), self.storage, self._running)
        config = uvicorn.Config(
            Guard(app, self.hall.requests, public_url, private),
            loop="asyncio:SelectorEventLoop" if connections.USE_SELECT else "auto",
            http=connections.Connection,
            forwarded_allow_ips=addresses.trusted_proxies(),
            ws_max_size=limits.message_bytes,
            ws_ping_interval=15,
            ws_ping_timeout=15,
            ws_per_message_deflate=False,
            timeout_keep_alive=_SILENCE_SECONDS,
            timeout_graceful_shutdown=3,
            server_header=False,
            access_log=False,  # A table's id is its invitation.
            log_config=None,
        )
        self._uvicorn = uvicorn.Server(config)

    def run(self) -> None:
        with self._opened:
            self._uvicorn.run([self._listener])

    def stop(self) -> None:
        self._uvicorn.should_exit = True

    @contextlib.asynccontextmanager
    async def _running(self) -> AsyncIterator[None]:
        self._threads.start()
        days, is_live = self.hall.limits.keep_days, self.hall.is_live
        forgetting = asyncio.create_task(self.storage.keep_forgetting(days, is_live))
        try:
            async with self.hall.running():
                yield
        finally:
            forgetting.cancel()
            self._threads.close()
            # Here, since uvicorn ends the process on SIGTERM: closing folds the log into one file.
            self.storage.close()
