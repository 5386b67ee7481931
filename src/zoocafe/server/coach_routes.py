"""The routes of the coach: a hint at a table, a review of a record, and a second try at one."""

import orjson
from fastapi import APIRouter, Request, Response

from zoocafe.bots.names import BOT_NAMES
from zoocafe.coach.retry import rewound
from zoocafe.core.game import check_seat
from zoocafe.core.records import names_in
from zoocafe.server.answers import answer
from zoocafe.server.refusals import Refusal
from zoocafe.server.requests import arrive, caller_of, hall_of, read_record
from zoocafe.server.seating import Seat, Seating, hashed, new_token

_LOADING_SECONDS = 4

router = APIRouter(prefix="/api")


@router.post("/tables/{table}/hint")
async def give_hint(request: Request) -> Response:
    visit = await arrive(request)
    room, seat = visit.room, visit.seat()
    if not room.seating.allows_hints:
        raise Refusal(403, "coach.hints_off")
    if room.game is None or (decision := room.decision(seat)) is None:
        raise Refusal(409, "coach.no_decision")
    hall, view = hall_of(request), room.game.view(seat)
    await hall.engines.wait_for(view.game, network=True, seconds=_LOADING_SECONDS)
    hint = await hall.coaching.hint(view, caller_of(request))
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
    name = names[seat] if (names := names_in(recorded)) else ""
    if name.partition(":")[0] in BOT_NAMES:  # Or the next record would show a person as a bot.
        name = ""
    seats[seat] = Seat(name=name, key=hashed(token), host=True)
    table = await hall.resume(Seating.resuming(game, seats), game, caller_of(request))
    return answer({"table": table, "seat": seat, "token": token})
