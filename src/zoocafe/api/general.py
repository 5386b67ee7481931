"""The routes that belong to no table: what can be played, replays and QR codes."""

import functools
import itertools

from zoocafe.api.records import replay
from zoocafe.api.routing import Call, Routes
from zoocafe.bots.registry import BOT_NAMES
from zoocafe.coach.levels import LEVELS
from zoocafe.engine.definition import GAMES
from zoocafe.engine.game import Game
from zoocafe.tables.wire.answers import Catalogue, GameOffer, QrCode, Replay
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.tables.wire.requests import MAX_QR_BYTES, QrText

routes = Routes()


@routes.add("GET", "games")
async def list_games(call: Call) -> Catalogue:
    return catalogue(call.hall.all_ready, call.services.invite_base)


def catalogue(ready: bool, invite_base: str | None) -> Catalogue:
    games, bots = {name: _offer(name) for name in GAMES}, list(BOT_NAMES)
    return Catalogue(games=games, bots=bots, levels=[*LEVELS], ready=ready, invite_base=invite_base)


@functools.cache
def _offer(name: str) -> GameOffer:
    game = GAMES[name]
    schema = game.options.model_json_schema()
    defaults = game.options.read(None).to_dict(in_full=True)
    named = {rules: game.options.read(rules).to_dict() for rules in game.options.named_rules}
    return {"players": list(game.players), "options": schema, "defaults": defaults, "named": named}


@routes.add("POST", "replay", heavy=True)
async def open_record(call: Call, recorded: Game, seat: str | None = None) -> Replay:
    return await call.errand(replay, recorded, seat)


@routes.add("POST", "qr", heavy=True)
async def draw_qr_code(call: Call, sent: QrText) -> QrCode:
    if len(text := sent.text.encode()) > MAX_QR_BYTES:
        raise Refusal(413, "limit.bytes", limit=MAX_QR_BYTES)
    return await call.errand(_draw_qr, text)


def _draw_qr(text: bytes) -> QrCode:
    """The dark squares as an SVG path to fill, inside the blank margin that scanners need."""
    import segno  # Here, since the static site invites nobody and leaves it out.

    rows, path = list(segno.make_qr(text, error="m").matrix_iter()), []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in itertools.groupby(row):
            width = len(list(run))
            if dark:
                path.append(f"M{x} {y}h{width}v1h-{width}z")
            x += width
    return {"size": len(rows), "path": "".join(path)}
