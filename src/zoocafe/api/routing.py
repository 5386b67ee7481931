"""Routes that any transport can carry. A handler's annotations declare what it takes and gives."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller
from zoocafe.tables.room import Room
from zoocafe.tables.seating.tokens import Key
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import Body

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Any]])


class Call(NamedTuple):
    """Who is asking. Their role is looked up when it is needed, since seats change hands."""

    hall: Hall
    caller: Caller
    key: Key | None

    async def visit(self, table: str) -> Room:
        return await self.hall.visit(table, self.caller, self.key)


class Route:
    def __init__(self, method: str, path: str, handler: Callable[..., Awaitable[Any]]) -> None:
        self.method, self.path, self.handler = method, path, handler
        self.body: tuple[str, type[Body]] | None = None
        self.parameters: dict[str, tuple[inspect.Parameter, TypeAdapter[Any]]] = {}
        """Those of the path and of the query."""
        _, *taken = inspect.signature(handler).parameters.values()
        for each in taken:
            if isinstance(each.annotation, type) and issubclass(each.annotation, Body):
                self.body = (each.name, each.annotation)
            else:
                self.parameters[each.name] = (each, TypeAdapter(each.annotation))

    async def answer(self, call: Call, texts: Mapping[str, str], body: bytes) -> Any:
        """`texts` has the path's and the query's parameters."""
        given = {name: self._read(name, texts.get(name)) for name in self.parameters}
        if self.body:
            given[self.body[0]] = self.body[1].read(body)
        answer = await self.handler(call, **given)
        return {} if answer is None else answer

    def _read(self, name: str, text: str | None) -> Any:
        parameter, adapter = self.parameters[name]
        if text is None and parameter.default is not parameter.empty:
            return parameter.default
        try:
            return adapter.validate_python(text)
        except ValidationError as error:
            why = "Field required" if text is None else error.errors()[0]["msg"]
            raise Refusal(422, "body.value", key=name, why=why) from None


class Routes(list[Route]):
    def add(self, method: str, path: str) -> Callable[[Handler], Handler]:
        """`path` is under `api/`."""

        def register(handler: Handler) -> Handler:
            self.append(Route(method, path, handler))
            return handler

        return register
