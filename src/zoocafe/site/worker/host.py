"""The routes and the tables' feeds, for one page. `web/site/worker.js` carries the messages."""

import asyncio
import contextlib
import json
import logging
from collections.abc import Coroutine
from typing import Any, cast
from urllib.parse import parse_qsl, unquote

import zoocafe_browser as browser
from pydantic_core import to_json
from pyodide.ffi import to_js

from zoocafe.api.routes import ROUTES
from zoocafe.api.routing import Call, File, Route
from zoocafe.api.services import Lab, Services
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import new
from zoocafe.site.worker.lab import BrowserLab
from zoocafe.site.worker.loading import bundle_for, need
from zoocafe.site.worker.store import BrowserStore, Overtaken
from zoocafe.site.worker.workers import OneThread
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller, Limits
from zoocafe.tables.presence import Watcher
from zoocafe.tables.seating.tokens import hashed
from zoocafe.tables.wire.answers import RefusalPush
from zoocafe.tables.wire.refusals import Refusal, explain, status_of
from zoocafe.tables.wire.requests import Hello
from zoocafe.text.messages import Problem, quoted

_CALLER = Caller("this browser", local=True)
_log = logging.getLogger(__name__)


class Host:
    """Each public method takes one kind of message, and answers through `browser.post`."""

    def __init__(self) -> None:
        self._store, self._workers = BrowserStore(), OneThread()
        self._hall = Hall(self._store, self._workers, Limits.read({}))
        self._services = Services(self._hall, cast(Lab, BrowserLab()))  # `OneThread` awaits it.
        self._tasks: set[asyncio.Task[None]] = set()
        self._feeds: dict[int, asyncio.Task[None]] = {}
        self._start(self._run())

    def request(self, number: int, method: str, url: str, token: str | None, body: Any) -> None:
        self._start(self._respond(number, method, url, token, body.to_bytes()))

    def watch(self, number: int, table: str, hello: str) -> None:
        self._feeds[number] = self._start(self._feed(number, table, hello))

    def unwatch(self, number: int) -> None:
        if feed := self._feeds.pop(number, None):
            feed.cancel()

    def changed(self, table: str) -> None:
        """Another tab may have changed this table."""
        self._start(self._follow(table))

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)  # The loop itself keeps only a weak reference.
        task.add_done_callback(self._tasks.discard)
        return task

    async def _run(self) -> None:
        async with self._hall.running():
            await asyncio.Event().wait()

    async def _follow(self, table: str) -> None:
        with contextlib.suppress(Refusal):  # The page is told of the storage's faults anyway.
            if await self._store.is_behind(table):
                await self._hall.refresh(table)

    async def _respond(
        self, number: int, method: str, url: str, token: str | None, body: bytes
    ) -> None:
        try:
            with self._workers.answering():
                status, file = 200, await self._answer(method, url, token, body)
        except Exception as error:
            problem = _as_problem(error)
            status, file = status_of(problem), File(to_json(explain(problem)))
        browser.post("answer", number, status, file.media_type, to_js(file.content))

    async def _answer(self, method: str, url: str, token: str | None, body: bytes) -> File:
        route, texts = find_route(method, url)
        call = Call(self._services, _CALLER, hashed(token) if token else None)

        async def read(limit: int) -> bytes:
            if len(body) > limit:
                raise Refusal(413, "limit.bytes", limit=f"{limit:,}")
            return body

        while True:
            try:
                return await route.answer(call, texts, read)
            except Overtaken:
                if not await self._store.is_behind(table := texts.get("table", "")):
                    raise
                await self._hall.refresh(table)
            except ImportError as error:
                if (bundle := bundle_for(error)) is None:
                    raise
                await need(bundle)

    async def _feed(self, number: int, table: str, hello: str) -> None:
        try:
            await self._follow(table)
            async with self._hall.watching(table, _CALLER, Hello.read(hello)) as watcher:
                speaking = self._start(_speak(number, watcher))
                try:
                    if problem := await watcher.dismissal:
                        raise problem
                finally:
                    speaking.cancel()
        except Exception as error:
            problem = _as_problem(error)
            refused = RefusalPush(type="refused", status=status_of(problem), **explain(problem))
            browser.post("push", number, to_json(refused).decode())


async def _speak(number: int, watcher: Watcher) -> None:
    while True:
        browser.post("push", number, (await watcher.next_message()).decode())


def _as_problem(error: Exception) -> Problem:
    if isinstance(error, Problem):
        return error
    _log.error("A request failed", exc_info=error)
    return Refusal(500, "site.failed")


def find_route(method: str, url: str) -> tuple[Route, dict[str, str]]:
    """The route for an address under `api/`, with the parameters in its path and its query."""
    path, _, query = url.partition("?")
    given = [unquote(part) for part in path.split("/")]
    for route in ROUTES:
        if route.method == method and len(wanted := route.path.split("/")) == len(given):
            pairs = list(zip(wanted, given, strict=True))
            if all(want == part or want.startswith("{") for want, part in pairs):
                named = {want.strip("{}"): part for want, part in pairs if want.startswith("{")}
                return route, dict(parse_qsl(query, keep_blank_values=True)) | named
    raise Refusal(404, "no_route", got=quoted(f"{method} /api/{path}"))


def warm_up() -> None:
    """For the build, which sees what this imports: a deal, a refusal and a logged fault."""
    for name, definition in GAMES.items():
        game = new(name, definition.players[0], seed=0)
        json.dumps(game.view(0).to_dict())
        try:
            game.play(0, "")
        except Problem as problem:
            logging.Formatter().formatException((type(problem), problem, problem.__traceback__))
            explain(problem)
