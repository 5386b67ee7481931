"""What a table tells each caller. Of the game it tells a view, and nothing else."""

from typing import TYPE_CHECKING, Any

import orjson

from zoocafe.coach.levels import notice
from zoocafe.core.protocol import find_game
from zoocafe.server.refusals import Refusal
from zoocafe.server.seating import Role, Seating

if TYPE_CHECKING:
    from zoocafe.server.room import Room


_NO_GAME: dict[str, Any] = {"view": None, "legal_moves": [], "decision": None}


def document(room: "Room", role: Role, since: int) -> dict[str, Any]:
    """The table as one caller may know it, less the first `since` events."""
    return _common_part(room) | _own_part(room, role, since)[0]


def push(room: "Room") -> None:
    """Send every socket its document, with the events that it has not had."""
    if not room.presence.watchers:
        return
    common = {"type": "table"} | _common_part(room)
    made: dict[tuple[Role, int], tuple[bytes, int]] = {}
    for watcher in room.presence.watchers:
        try:
            wanted = (room.seating.role_of(watcher.key, watcher.host_key), watcher.events_sent)
        except Refusal as refusal:
            watcher.dismiss(refusal)
            continue
        if wanted not in made:
            own, events = _own_part(room, *wanted)
            made[wanted] = (orjson.dumps(common | own), events)
        message, watcher.events_sent = made[wanted]
        watcher.post(message)


def notices(seating: Seating) -> list[dict[str, Any]]:
    """Who really plays for each bot that was not trained for the table's options."""
    game, found = find_game(seating.game), []
    options = game.options.read(seating.settings.options)
    for bot in dict.fromkeys(seat.bot for seat in seating.seats if seat.bot):
        if said := notice(bot, game, len(seating.seats), options):
            found.append({"bot": bot, "message": said.to_dict()})
    return found


def _common_part(room: "Room") -> dict[str, Any]:
    seating, connected = room.seating, room.presence.connected()
    result = room.game.result if room.game else None
    return {
        "table": room.id,
        "version": room.version,
        "game": seating.game,
        "status": room.status,
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "open": seat.open,
                "host": seat.host,
                "connected": seat.bot is not None or seat.key in connected,
                "stand_in": seat.stand_in,
            }
            for seat in seating.seats
        ],
        "settings": dict(seating.settings),
        "hints": seating.allows_hints,
        "untrained": room.notices,
        "host_away": room.host_away,
        "seconds_left": room.autoplay.seconds_left,
        "spectators": room.presence.spectators,
        "tally": room.tally,
        "rematch": seating.rematch,
        "result": result._asdict() if result else None,
    }


def _own_part(room: "Room", role: Role, since: int) -> tuple[dict[str, Any], int]:
    """The keys that depend on who is asking, and how many events they have then had."""
    seating = room.seating
    claims = seating.claims_for(role, room.host_away) if seating.claims else {}
    sight, event_count = room.sights.of(role.seat, since) if room.sights else (_NO_GAME, 0)
    return sight | {
        "seat": role.seat,
        "host": role.host,
        "claims": [
            {"claim": claim, "seat": seat, "name": seating.claims[claim].name}
            for claim, seat in claims.items()
        ],
    }, event_count
