"""The routes of a table, over HTTP."""

from collections.abc import Awaitable, Callable

from fastapi import APIRouter, Request, Response

from zoocafe.api.routing import Route
from zoocafe.api.tables import routes
from zoocafe.server.http.requests import call_of, read_bytes
from zoocafe.server.http.responses import answer


def _endpoint(route: Route) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        call = call_of(request)
        # The body is read first, since nothing keeps a room in memory while a slow one comes in.
        body = await read_bytes(request, call.hall.limits.message_bytes) if route.body else b""
        texts = {**request.query_params, **request.path_params}
        return answer(await route.answer(call, texts, body), to=request)

    return endpoint


make_move = _endpoint(routes[0])
router = APIRouter()
for _route in routes[1:]:
    router.add_route(f"/api/{_route.path}", _endpoint(_route), [_route.method])
