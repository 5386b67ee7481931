"""The routes of the coach: a hint at a table, a review of a record, and a second try at one."""

import orjson
from fastapi import APIRouter, Request, Response

from zoocafe.api.records import bots_in
from zoocafe.coach.retry import rewound
from zoocafe.engine.game import check_seat
from zoocafe.formats.record_notes import names_in
from zoocafe.server.http.requests import call_of, caller_of, hall_of, read_record
from zoocafe.server.http.responses import answer
from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import Seat
from zoocafe.tables.seating.tokens import hashed, new_token
from zoocafe.tables.wire.refusals import Refusal

_LOADING_SECONDS = 4

router = APIRouter(prefix="/api")


@router.post("/tables/{table}/hint")
async def give_hint(request: Request, table: str) -> Response:
    call = call_of(request)
    room = await call.visit(table)
    seat = room.seating.own_seat(call.key)
    if not room.seating.allows_hints:
        raise Refusal(403, "coach.hints_off")
    if room.moves is None or (decision := room.decisions().get(seat)) is None:
        raise Refusal(409, "coach.no_decision")
    hall, view = hall_of(request), room.moves.game.view(seat)
    await hall.engines.wait_for(view.game, network=True, seconds=_LOADING_SECONDS)
    hint = await hall.coaching.hint(view, caller_of(request))
    room.seating.own_seat(call.key)  # The seat may have changed hands while the coach thought.
    if room.hinted.get(seat) != decision and not room.seating.solo:
        room.hinted[seat] = decision
        room.presence.tell_all(orjson.dumps({"type": "hint", "seat": seat}))
    return answer({"decision": decision} | hint.to_dict())


@router.post("/reviews")
async def begin_review(request: Request, seat: int) -> Response:
    game, coaching = await read_record(request), hall_of(request).coaching
    name = coaching.begin_review(game, check_seat(seat, game.players), caller_of(request))
    return answer(coaching.report(name), to=request)


@router.get("/reviews/{review}")
async def follow_review(request: Request, review: str) -> Response:
    return answer(hall_of(request).coaching.report(review), to=request)


@router.post("/retry")
async def try_again(request: Request, move: int, bot: str = "learned") -> Response:
    """Whoever sends a record knows every hand, so all the other seats are bots'."""
    hall, token = hall_of(request), new_token()
    opponent = Seat.for_bot(bot, hall.limits.playouts)
    recorded = await read_record(request)
    game, seat = await hall.engines.in_background(rewound, recorded, move)
    seats = [opponent.model_copy() for _ in range(game.players)]
    names = names_in(recorded)
    name = names[seat] if names and not bots_in(recorded)[seat] else ""
    seats[seat] = Seat.for_person(name, hashed(token), host=True)
    table = await hall.resume(Seating.resuming(game, seats), game, caller_of(request))
    return answer({"table": table, "seat": seat, "token": token})
