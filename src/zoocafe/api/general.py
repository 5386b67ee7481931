"""The routes that belong to no table."""

import functools
import itertools
from typing import Any

import segno
from fastapi import APIRouter, Request, Response

from zoocafe.api.records import replay
from zoocafe.bots.registry import BOT_NAMES
from zoocafe.coach.levels import LEVELS
from zoocafe.engine.definition import GAMES
from zoocafe.server.http import assets
from zoocafe.server.http.requests import charge_heavily, hall_of, read, read_record
from zoocafe.server.http.responses import answer
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import MAX_QR_BYTES, QrText

errands = APIRouter()
"""The routes whose work is done on the one thread for errands."""
router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(request: Request) -> Response:
    await request.app.state.storage.check()
    if not hall_of(request).engines.all_ready:
        raise Refusal(503, "preparing")
    return answer({"ready": True})


@router.get("/api/games")
async def games(request: Request) -> Response:
    ready, base = hall_of(request).engines.all_ready, request.app.state.invite_base
    offered = {"games": _catalogue(), "bots": BOT_NAMES, "levels": LEVELS}
    return answer(offered | {"ready": ready, "invite_base": base})


@functools.cache
def _catalogue() -> dict[str, Any]:
    return {
        name: {
            "players": game.players,
            "options": game.options.model_json_schema(),
            "defaults": game.options.read(None).to_dict(),
        }
        for name, game in GAMES.items()
    }


@router.get("/api/words/{language}")
@router.get("/api/words/{language}/{page}")
async def words(request: Request, language: str, page: str | None = None) -> Response:
    return assets.words(language, page).sent_to(request)


@errands.post("/api/replay")
async def open_record(request: Request, seat: str | None = None) -> Response:
    game = await read_record(request)
    return answer(await hall_of(request).engines.in_background(replay, game, seat), to=request)


@errands.post("/api/qr")
async def qr_code(request: Request) -> Response:
    hall = hall_of(request)
    charge_heavily(request)
    text = (await read(request, QrText)).text.encode()
    if len(text) > MAX_QR_BYTES:
        raise Refusal(413, "limit.bytes", limit=MAX_QR_BYTES)
    return answer(await hall.engines.in_background(_draw_qr, text))


def _draw_qr(text: bytes) -> dict[str, Any]:
    """The dark squares as an SVG path to fill, inside the blank margin that scanners need."""
    rows, path = list(segno.make_qr(text, error="m").matrix_iter()), []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in itertools.groupby(row):
            width = len(list(run))
            if dark:
                path.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    return {"size": len(rows), "path": "".join(path)}


@router.api_route("/{name:path}", methods=["GET", "HEAD"])
async def client_file(request: Request, name: str) -> Response:
    return assets.client_file(name).sent_to(request)
