"""The routes of the coach: a hint at a table, a review of a record, and a second try at one."""

from typing import cast

from pydantic_core import to_json

from zoocafe.api.records import bots_in
from zoocafe.api.routing import Call, Routes
from zoocafe.coach.retry import rewound
from zoocafe.engine.game import Game, check_seat
from zoocafe.formats.record_notes import names_in
from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import Seat
from zoocafe.tables.seating.tokens import hashed, new_token
from zoocafe.tables.wire.answers import Hint, HintPush, ReviewState, Seated
from zoocafe.tables.wire.refusals import Refusal

_LOADING_SECONDS = 4

routes = Routes()


@routes.add("POST", "tables/{table}/hint")
async def give_hint(call: Call, table: str) -> Hint:
    room = await call.visit(table)
    seat = room.seating.own_seat(call.key)
    if not room.seating.allows_hints:
        raise Refusal(403, "coach.hints_off")
    if room.moves is None or (decision := room.decisions().get(seat)) is None:
        raise Refusal(409, "coach.no_decision")
    view = room.moves.game.view(seat)
    await call.hall.workers.wait_for(view.game, network=True, seconds=_LOADING_SECONDS)
    hint = (await call.services.coaching.hint(view, call.caller)).to_dict()
    room.seating.own_seat(call.key)  # The seat may have changed hands while the coach thought.
    if room.hinted.get(seat) != decision and not room.seating.solo:
        room.hinted[seat] = decision
        room.presence.tell_all(to_json(HintPush(type="hint", seat=seat)))
    return cast(Hint, {"decision": decision} | hint)


@routes.add("POST", "reviews", heavy=True)
async def begin_review(call: Call, recorded: Game, seat: int) -> ReviewState:
    coaching, seat = call.services.coaching, check_seat(seat, recorded.players)
    return coaching.report(coaching.begin_review(recorded, seat, call.caller))


@routes.add("GET", "reviews/{review}")
async def follow_review(call: Call, review: str) -> ReviewState:
    return call.services.coaching.report(review)


@routes.add("POST", "retry", heavy=True)
async def try_again(call: Call, recorded: Game, move: int, bot: str = "learned") -> Seated:
    """Whoever sends a record knows every hand, so all the other seats are bots'."""
    hall, token = call.hall, new_token()
    opponent = Seat.for_bot(bot, hall.limits.playouts)
    game, seat = await call.errand(rewound, recorded, move)
    seats = [opponent.model_copy() for _ in range(game.players)]
    names = names_in(recorded)
    name = names[seat] if names and not bots_in(recorded)[seat] else ""
    seats[seat] = Seat.for_person(name, hashed(token), host=True)
    table = await hall.resume(Seating.resuming(game, seats), game, call.caller)
    return {"table": table, "seat": seat, "token": token}
