"""Reading a request: who sends it, for which table, and its body within the limit."""

import asyncio
from typing import NamedTuple, TypeVar

from starlette.requests import ClientDisconnect, HTTPConnection, Request

from zoocafe.core.game import Game
from zoocafe.core.protocol import GAMES
from zoocafe.server.bodies import Body
from zoocafe.server.hall import Hall
from zoocafe.server.lab_runs import LabRuns
from zoocafe.server.limits import Caller
from zoocafe.server.refusals import Refusal
from zoocafe.server.replays import game_in
from zoocafe.server.room import Room
from zoocafe.server.seating import Role, hashed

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


class Visit(NamedTuple):
    """A caller at a table. Roles are looked up when needed, since seats change hands."""

    room: Room
    key: str | None

    def role(self) -> Role:
        return self.room.seating.role_of(self.key)

    def member(self) -> Role:
        if self.key is None:
            raise Refusal(401, "needs.token")
        return self.role()

    def seat(self) -> int:
        if (seat := self.member().seat) is None:
            raise Refusal(403, "needs.seat")
        return seat

    def check_host(self) -> None:
        if not self.member().host:
            raise Refusal(403, "needs.host")


async def arrive(request: Request) -> Visit:
    """Read any body first: nothing keeps the room in memory while a slow one comes in."""
    key = None
    if (header := request.headers.get("authorization")) is not None:
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal(401, "needs.token")
        key = hashed(token.strip())
    room = await hall_of(request).find(request.path_params["table"])
    if key:
        room.seating.role_of(key)
        room.presence.note_request(key)
        await room.welcome(key)
    room.notice()
    return Visit(room, key)
