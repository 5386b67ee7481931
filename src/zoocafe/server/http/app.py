"""The web application, put together."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute

from zoocafe.api.routes import ROUTES
from zoocafe.api.routing import File
from zoocafe.api.services import Services
from zoocafe.server.http.assets import client_file
from zoocafe.server.http.responses import refuse, respond
from zoocafe.server.http.routes import endpoint
from zoocafe.server.http.sockets import Sockets
from zoocafe.server.storage.database import Storage
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import Problem, quoted


def make_app(
    services: Services, storage: Storage, running: Callable[[], AbstractAsyncContextManager[None]]
) -> Starlette:
    async def health(request: Request) -> Response:
        await storage.check()
        if not services.hall.all_ready:
            raise Refusal(503, "preparing")
        return respond(File(b'{"ready":true}'), request)

    async def page(request: Request) -> Response:
        return respond(client_file(request.path_params["name"]), request)

    routes: list[BaseRoute] = [
        *(Route(f"/api/{r.path}", endpoint(r, services), methods=[r.method]) for r in ROUTES),
        WebSocketRoute("/api/tables/{table}/socket", Sockets(services.hall).serve),
        Route("/healthz", health),
        Route("/{name:path}", page),
    ]
    handlers = dict.fromkeys((Problem, HTTPException), _refuse)
    app = Starlette(routes=routes, exception_handlers=handlers, lifespan=lambda _: running())
    app.router.redirect_slashes = False  # A redirect would lose a proxy's sub-path.
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Problem):
        return refuse(error)
    return refuse(Refusal(404, "no_route", got=quoted(f"{request.method} {request.scope['path']}")))
