"""Routes that any transport can carry. A handler's annotations declare what it takes and gives."""

import contextlib
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, NewType, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from zoocafe.api.records import game_in
from zoocafe.api.services import Services
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import Game
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller
from zoocafe.tables.ports import Args, R
from zoocafe.tables.room import Room
from zoocafe.tables.seating.tokens import Key
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import Body
from zoocafe.text.files import MAX_RULES_CHARACTERS

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])
RulesFile = NewType("RulesFile", bytes)
JSON = "application/json"
_MOST_RULES_BYTES = 4 * (MAX_RULES_CHARACTERS + 1)  # In UTF-32, with its mark.
_HEAVY_COST = 50


class File(NamedTuple):
    content: bytes
    media_type: str = JSON
    script: str = ""
    """The one inline script that a page may run."""
    fixed: bool = False
    """It is the same for everyone until the next release, so it may be cached."""


class Call(NamedTuple):
    """Who is asking. Their role is looked up when it is needed, since seats change hands."""

    services: Services
    caller: Caller
    key: Key | None

    @property
    def hall(self) -> Hall:
        return self.services.hall

    async def visit(self, table: str) -> Room:
        return await self.hall.visit(table, self.caller, self.key)

    async def errand(self, work: Callable[[*Args], R], *args: *Args) -> R:
        """Do something slow that no game is waiting for."""
        return await self.hall.workers.run("errand", work, *args)


class Route:
    """A handler takes a `Call`, its path's and query's parameters, and at most one body.

    The body is JSON (a `Body`), a record file (a `Game`) or a `RulesFile`.
    """

    def __init__(
        self, method: str, path: str, handler: Callable[..., Awaitable[Any]], heavy: bool
    ) -> None:
        self.method, self.path, self.handler, self._heavy = method, path, handler, heavy
        self.body: inspect.Parameter | None = None
        self.parameters: dict[str, tuple[inspect.Parameter, TypeAdapter[Any]]] = {}
        _, *taken = inspect.signature(handler).parameters.values()
        for each in taken:
            kind = each.annotation
            if kind in (Game, RulesFile) or (isinstance(kind, type) and issubclass(kind, Body)):
                self.body = each
            else:
                self.parameters[each.name] = (each, TypeAdapter(kind))

    @property
    def takes_token(self) -> bool:
        """The others pay no heed to an `Authorization` header, which may be a proxy's."""
        return "table" in self.parameters or self.path.startswith("ratings")

    async def answer(
        self, call: Call, texts: Mapping[str, str], read: Callable[[int], Awaitable[bytes]]
    ) -> File:
        """`texts` has the parameters. `read` gives the body, if it is within so many bytes."""
        # Errands share one thread, so an address sends it one request to a route at a time.
        turn = call.services.turns.turn(call.caller, self) if self._heavy else None
        async with turn or contextlib.nullcontext():
            given = {name: self._parameter(name, texts.get(name)) for name in self.parameters}
            if self._heavy:
                call.hall.requests.spend(call.caller, _HEAVY_COST)
            if self.body:  # Before the handler, since no room is kept while a slow one comes in.
                given[self.body.name] = await _body(self.body.annotation, call.hall, read)
            answer = await self.handler(call, **given)
        return answer if isinstance(answer, File) else File(to_json(answer or {}))

    def _parameter(self, name: str, text: str | None) -> Any:
        parameter, adapter = self.parameters[name]
        if text is None and parameter.default is not parameter.empty:
            return parameter.default
        try:
            return adapter.validate_python(text)
        except ValidationError as error:
            why = "Field required" if text is None else error.errors()[0]["msg"]
            raise Refusal(422, "body.value", key=name, why=why) from None


async def _body(kind: Any, hall: Hall, read: Callable[[int], Awaitable[bytes]]) -> Any:
    if kind is RulesFile:
        return await read(_MOST_RULES_BYTES)
    if kind is not Game:
        return kind.read(await read(hall.limits.message_bytes))
    data = await read(hall.limits.record_bytes)
    for game in GAMES:
        await hall.workers.wait_for(game)
    return await hall.workers.run("errand", game_in, data)


class Routes(list[Route]):
    def add(self, method: str, path: str, *, heavy: bool = False) -> Callable[[Handler], Handler]:
        """`path` is under `api/`. A heavy route counts as many ordinary requests."""

        def register(handler: Handler) -> Handler:
            self.append(Route(method, path, handler, heavy))
            return handler

        return register
