"""What callers can ask of a table, from its making to its rematch."""

from typing import Annotated

from pydantic_core import to_json

from zoocafe.api.routing import Call, File, Routes
from zoocafe.tables.seating.machine import Seating
from zoocafe.tables.seating.states import Seat, Stage
from zoocafe.tables.seating.tokens import hashed, new_token
from zoocafe.tables.wire import answers, requests
from zoocafe.tables.wire.refusals import Refusal

routes = Routes()


@routes.add("POST", "tables/{table}/moves")
async def make_move(call: Call, table: str, sent: requests.Move) -> answers.Moved:
    room = await call.visit(table)
    await room.play(call.key, sent.move, sent.decision)
    return {"decision": sent.decision}


@routes.add("GET", "tables/{table}")
async def look(call: Call, table: str, since: int = 0) -> Annotated[File, answers.TableDocument]:
    return File((await call.visit(table)).document(call.key, max(0, since)))


@routes.add("POST", "tables")
async def make_table(call: Call, asked: requests.NewTable) -> answers.Made:
    token = new_token()
    seating = Seating.requested(asked, hashed(token), call.hall.limits.playouts)
    return {"table": await call.hall.create(seating, call.caller), "host_token": token}


@routes.add("POST", "tables/{table}/join")
async def join(call: Call, table: str, asked: requests.Join) -> answers.Joined:
    room, token = await call.visit(table), asked.token or new_token()
    async with room.changing() as seating:
        seat = seating.join(call.key, asked.name, asked.seat, hashed(token))
    await call.hall.visit(table, call.caller, hashed(token))
    return {"seat": seat, "token": token}


@routes.add("GET", "tables/{table}/record")
async def record(call: Call, table: str) -> answers.Data:
    room = await call.visit(table)
    if room.moves is None or room.seating.stage is not Stage.OVER:
        raise Refusal(403, "record")
    seats, practice = room.seating.seats, {"practice": True} if room.seating.practice else {}
    return (
        room.moves.game.to_record()
        | practice
        | {
            "names": [seat.name if seat.person else seat.bot for seat in seats],
            "bots": [None if seat.person else seat.bot for seat in seats],
            "autoplayed": [
                {"move": each.move, "cause": each.cause} for each in room.moves.autoplayed
            ],
        }
    )


@routes.add("PATCH", "tables/{table}")
async def change_settings(call: Call, table: str, changes: requests.Changes) -> None:
    async with (await call.visit(table)).changing() as seating:
        seating.change(call.key, changes)


@routes.add("DELETE", "tables/{table}")
async def close_lobby(call: Call, table: str) -> None:
    async with (await call.visit(table)).changing() as seating:
        seating.close(call.key)


@routes.add("PUT", "tables/{table}/seats/{seat}")
async def fill_seat(call: Call, table: str, seat: int, asked: requests.Occupant) -> None:
    async with (await call.visit(table)).changing() as seating:
        seating.put(call.key, seat, Seat.for_occupant(asked.occupant, call.hall.limits.playouts))


@routes.add("DELETE", "tables/{table}/seats/{seat}")
async def stand_up(call: Call, table: str, seat: int) -> None:
    async with (await call.visit(table)).changing() as seating:
        seating.stand_up(call.key, seat)


@routes.add("POST", "tables/{table}/start")
async def start(call: Call, table: str) -> None:
    room = await call.visit(table)
    async with room.changing() as seating:
        seating.start(call.key, room.attendance())


@routes.add("POST", "tables/{table}/leave")
async def leave(call: Call, table: str) -> None:
    async with call.hall.changing_holders(table, call.caller, call.key) as (seating, _):
        seating.leave(call.key)


@routes.add("POST", "tables/{table}/host")
async def take_over(call: Call, table: str) -> None:
    async with call.hall.changing_holders(table, call.caller, call.key) as (seating, here):
        seating.take_over(call.key, here)


@routes.add("POST", "tables/{table}/abandon")
async def vote(call: Call, table: str, sent: requests.Vote) -> None:
    async with (await call.visit(table)).changing() as seating:
        seating.vote(call.key, sent.agree)


@routes.add("POST", "tables/{table}/seats/{seat}/stand-in")
async def call_stand_in(call: Call, table: str, seat: int) -> None:
    room = await call.visit(table)
    async with room.changing() as seating:
        seating.call_stand_in(call.key, seat, room.attendance())
    if (key := seating.seats[seat].key) in room.presence.connected():
        await room.welcome(key)  # They came back while this was being saved.


@routes.add("DELETE", "tables/{table}/seats/{seat}/stand-in")
async def answer(call: Call, table: str, seat: int) -> None:
    room = await call.visit(table)
    async with room.changing() as seating:
        seating.answer(call.key, seat)
        room.clocks.note_answer(seat)
    room.publish()


@routes.add("POST", "tables/{table}/reactions")
async def react(call: Call, table: str, sent: requests.Reaction) -> None:
    room = await call.visit(table)
    seat = room.seating.own_seat(call.key)
    message = answers.ReactionPush(type="reaction", seat=seat, reaction=sent.reaction)
    room.presence.broadcast(seat, to_json(message))


@routes.add("POST", "tables/{table}/rematch")
async def rematch(call: Call, table: str) -> answers.Rematch:
    return {"table": await call.hall.rematch(await call.visit(table), call.caller, call.key)}


@routes.add("POST", "tables/{table}/take-back")
async def take_back(call: Call, table: str) -> answers.Rematch:
    return {"table": await call.hall.take_back(await call.visit(table), call.caller, call.key)}


@routes.add("POST", "tables/{table}/claims")
async def claim_seat(call: Call, table: str, asked: requests.NewClaim) -> answers.Claimed:
    token = asked.token or new_token()
    async with call.hall.changing_holders(table, call.caller, call.key) as (seating, _):
        claim = seating.claim(call.key, asked.seat, asked.name, hashed(token))
    return {"claim": claim, "token": token}


@routes.add("GET", "tables/{table}/claims/{claim}")
async def claim_status(call: Call, table: str, claim: str) -> answers.ClaimStatus:
    room = await call.hall.latest(await call.hall.visit(table, call.caller), call.caller)
    return {"status": room.seating.claims.find(claim).status}


@routes.add("POST", "tables/{table}/claims/{claim}")
async def settle_claim(call: Call, table: str, claim: str, sent: requests.Approval) -> None:
    async with call.hall.changing_holders(table, call.caller, call.key) as (seating, here):
        seating.settle(call.key, claim, sent.approve, here)


@routes.add("DELETE", "tables/{table}/claims/{claim}")
async def withdraw_claim(call: Call, table: str, claim: str) -> None:
    # The caller's token is the claim's, which opens nothing yet.
    async with call.hall.changing_holders(table, call.caller, None) as (seating, _):
        seating.withdraw(call.key, claim)
