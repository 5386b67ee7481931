"""The web application, put together."""

from collections.abc import AsyncIterator

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from zoocafe.api import coach as coach_routes
from zoocafe.api import general as site_routes
from zoocafe.api import lab as lab_routes
from zoocafe.api import workshop as workshop_routes
from zoocafe.api.turns import Turns
from zoocafe.server.http import routes as table_routes
from zoocafe.server.http.guard import Guard
from zoocafe.server.http.requests import caller_of
from zoocafe.server.http.responses import refuse
from zoocafe.server.http.sockets import Sockets
from zoocafe.server.storage.database import Storage
from zoocafe.server.workers.lab_runs import LabRuns
from zoocafe.tables.hall import Hall
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import Problem, quoted


def make_app(
    hall: Hall,
    storage: Storage,
    lab: LabRuns,
    invite_base: str | None,
    public_url: str | None,
    private: bool,
) -> ASGIApp:
    app = FastAPI(
        lifespan=lambda _: hall.running(),
        openapi_url=None,
        redirect_slashes=False,  # A redirect would lose a proxy's sub-path.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys((Problem, HTTPException, RequestValidationError), _refuse),
    )
    app.state.hall, app.state.lab, app.state.invite_base = hall, lab, invite_base
    app.state.storage, app.state.errand_turns = storage, Turns()
    # The busiest route has nothing to inject, so it does without FastAPI's work on each request.
    app.add_route("/api/tables/{table}/moves", table_routes.make_move, ["POST"])
    app.include_router(table_routes.router)
    app.router.add_websocket_route("/api/tables/{table}/socket", Sockets(hall).serve)
    for slow in (
        coach_routes.router,
        workshop_routes.router,
        lab_routes.router,
        site_routes.errands,
    ):
        app.include_router(slow, dependencies=[Depends(_take_turn, scope="function")])
    app.include_router(site_routes.router)
    return Guard(app, hall.requests, public_url, private)


async def _take_turn(request: Request) -> AsyncIterator[None]:
    """Errands share one thread, so an address sends it one request to a route at a time."""
    if "table" in request.path_params:  # A hint is no errand, and takes its turn at the coach.
        yield
        return
    async with request.app.state.errand_turns.turn(caller_of(request), request.scope["endpoint"]):
        yield


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, Problem):
        return refuse(error)
    if isinstance(error, RequestValidationError):
        details = error.errors()[0]
        return refuse(Refusal(422, "body.value", key=details["loc"][-1], why=details["msg"]))
    return refuse(Refusal(404, "no_route", got=quoted(f"{request.method} {request.scope['path']}")))
