"""Carrying a route over HTTP: who sends the request, its body within a limit, and the response."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from zoocafe.api.routing import Call, Route
from zoocafe.api.services import Services
from zoocafe.server.http.responses import respond
from zoocafe.tables.seating.tokens import Key, hashed
from zoocafe.tables.wire.refusals import Refusal

_BODY_SECONDS = 20


def endpoint(route: Route, services: Services) -> Callable[[Request], Awaitable[Response]]:
    async def serve(request: Request) -> Response:
        key = _key_in(request) if route.takes_token else None
        call = Call(services, request.scope["caller"], key)
        query = request.query_params if request.scope["query_string"] else {}
        texts = {**query, **request.path_params}
        return respond(await route.answer(call, texts, partial(_read_body, request)), request)

    return serve


def _key_in(request: Request) -> Key | None:
    if (header := request.headers.get("authorization")) is None:
        return None
    scheme, _, token = header.partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal(401, "needs.token")
    return hashed(token.strip())


async def _read_body(request: Request, limit: int) -> bytes:
    body, declared = bytearray(), int(request.headers.get("content-length", 0))
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            chunks = request.stream()
            while max(declared, len(body)) <= limit:
                if (chunk := await anext(chunks, None)) is None:
                    return bytes(body)
                body += chunk
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "slow") from None
    raise Refusal(413, "limit.bytes", limit=f"{limit:,}")
