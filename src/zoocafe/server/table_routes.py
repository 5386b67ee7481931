"""The routes of a table, from its making to its rematch."""

import orjson
from fastapi import APIRouter, Request, Response

from zoocafe.server import bodies
from zoocafe.server.answers import answer
from zoocafe.server.documents import document
from zoocafe.server.refusals import Refusal
from zoocafe.server.requests import arrive, caller_of, hall_of, read
from zoocafe.server.seating import Seat, Seating, hashed, new_token

router = APIRouter(prefix="/api/tables")


async def make_move(request: Request) -> Response:
    sent = await read(request, bodies.Move)
    visit = await arrive(request)
    async with visit.room.locked():
        await visit.room.play(visit.seat(), sent.move, sent.decision)
    return answer({"decision": sent.decision})


@router.get("/{table}")
async def look(request: Request, since: int = 0) -> Response:
    visit = await arrive(request)
    return answer(document(visit.room, visit.role(), max(0, since)), to=request)


@router.post("")
async def make_table(request: Request) -> Response:
    hall, token = hall_of(request), new_token()
    seating = Seating.requested(await read(request, bodies.NewTable), token, hall.limits.playouts)
    return answer({"table": await hall.create(seating, caller_of(request)), "host_token": token})


@router.post("/{table}/join")
async def join(request: Request) -> Response:
    asked, token = await read(request, bodies.Join), new_token()
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        seat = seating.join(asked.name, asked.seat, token, as_host=visit.role().host)
    visit.room.presence.note_request(hashed(token))
    visit.room.notice()
    return answer({"seat": seat, "token": token})


@router.get("/{table}/record")
async def record(request: Request) -> Response:
    room = (await arrive(request)).room
    if room.game is None or room.status != "over":
        raise Refusal(403, "record")
    names = [seat.name or seat.bot or "" for seat in room.seating.seats]
    return answer(room.game.to_record() | {"names": names})


@router.patch("/{table}")
async def change_settings(request: Request) -> Response:
    changes = await read(request, bodies.Changes)
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        visit.check_host()
        seating.change(changes)
    return answer({})


@router.put("/{table}/seats/{seat}")
async def fill_seat(request: Request, seat: int) -> Response:
    occupant = (await read(request, bodies.Occupant)).occupant
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        visit.check_host()
        seating.put(seat, Seat.for_occupant(occupant, hall_of(request).limits.playouts))
    return answer({})


@router.delete("/{table}/seats/{seat}")
async def leave_seat(request: Request, seat: int) -> Response:
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        if visit.seat() != seat:
            raise Refusal(403, "needs.own_seat")
        seating.put(seat, Seat())
    return answer({})


@router.post("/{table}/start")
async def start(request: Request) -> Response:
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        if not (visit.member().seat is not None and visit.room.host_away):
            visit.check_host()
        seating.start()
    return answer({})


@router.post("/{table}/seats/{seat}/stand-in")
async def stand_in(request: Request, seat: int) -> Response:
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        visit.member()
        absent = seating.seat(seat)
        if visit.room.status != "playing":
            raise Refusal(409, "not_playing")
        if absent.key is None or absent.key in visit.room.presence.connected():
            raise Refusal(409, "not_away")
        absent.stand_in = True
    if absent.key in visit.room.presence.connected():  # Back while this was being saved.
        await visit.room.welcome(absent.key)
    return answer({})


@router.post("/{table}/reactions")
async def react(request: Request) -> Response:
    reaction = (await read(request, bodies.Reaction)).reaction
    visit = await arrive(request)
    message = {"type": "reaction", "seat": visit.seat(), "reaction": reaction}
    visit.room.presence.broadcast(visit.seat(), orjson.dumps(message))
    return answer({})


@router.post("/{table}/rematch")
async def rematch(request: Request) -> Response:
    visit = await arrive(request)
    visit.member()
    return answer({"table": await hall_of(request).rematch(visit.room, caller_of(request))})


@router.post("/{table}/claims")
async def claim_seat(request: Request) -> Response:
    asked, token = await read(request, bodies.NewClaim), new_token()
    async with (await arrive(request)).room.changing() as seating:
        claim = seating.claim(asked.seat, asked.name, token)
    return answer({"claim": claim, "token": token})


@router.get("/{table}/claims/{claim}")
async def claim_status(request: Request, claim: str) -> Response:
    seating = (await hall_of(request).find(request.path_params["table"])).seating
    return answer({"status": seating.status_of(claim)})


@router.post("/{table}/claims/{claim}")
async def settle_claim(request: Request, claim: str) -> Response:
    approve = (await read(request, bodies.Approval)).approve
    visit = await arrive(request)
    async with visit.room.changing() as seating:
        if claim not in seating.claims_for(visit.member(), visit.room.host_away):
            visit.check_host()
        seating.settle(claim, approve)
    return answer({})
