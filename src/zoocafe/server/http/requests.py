"""Reading a request: who sends it, for which table, and its body within the limit."""

import asyncio
from typing import TypeVar

from starlette.requests import ClientDisconnect, HTTPConnection, Request

from zoocafe.api.records import game_in
from zoocafe.api.routing import Call
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import Game
from zoocafe.server.workers.lab_runs import LabRuns
from zoocafe.tables.hall import Hall
from zoocafe.tables.limits import Caller
from zoocafe.tables.seating.tokens import hashed
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import Body

B = TypeVar("B", bound=Body)
_BODY_SECONDS = 20
_HEAVY_COST = 50


def hall_of(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


def lab_of(connection: HTTPConnection) -> LabRuns:
    lab: LabRuns = connection.app.state.lab
    return lab


def caller_of(connection: HTTPConnection) -> Caller:
    caller: Caller = connection.scope["caller"]
    return caller


def charge_heavily(request: Request) -> None:
    """Count a replay, a QR code or the like as the many ordinary requests that it is worth."""
    hall_of(request).requests.spend(caller_of(request), _HEAVY_COST)


async def read_bytes(request: Request, limit: int) -> bytes:
    too_large = Refusal(413, "limit.bytes", limit=f"{limit:,}")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "slow") from None
    return bytes(body)


async def read(request: Request, kind: type[B]) -> B:
    return kind.read(await read_bytes(request, hall_of(request).limits.message_bytes))


async def read_record(request: Request) -> Game:
    hall = hall_of(request)
    charge_heavily(request)
    data = await read_bytes(request, hall.limits.record_bytes)
    for game in GAMES:
        await hall.engines.wait_for(game)
    return await hall.engines.in_background(game_in, data)


def call_of(request: Request) -> Call:
    key = None
    if (header := request.headers.get("authorization")) is not None:
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal(401, "needs.token")
        key = hashed(token.strip())
    return Call(hall_of(request), caller_of(request), key)
