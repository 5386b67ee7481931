"""What a table tells each caller. Of the game it tells a view, and nothing else."""

from typing import TYPE_CHECKING, Any

import orjson

from zoocafe.server.refusals import Refusal
from zoocafe.server.seating import Role

if TYPE_CHECKING:
    from zoocafe.server.room import Room


def document(room: "Room", role: Role, since: int) -> dict[str, Any]:
    """The table as one caller may know it, less the first `since` events."""
    return _common_part(room) | _own_part(room, role, since)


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
            own = _own_part(room, *wanted)
            events = own["view"]["event_count"] if own["view"] else 0
            made[wanted] = (orjson.dumps(common | own), events)
        message, watcher.events_sent = made[wanted]
        watcher.post(message)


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
        "host_away": room.host_away,
        "seconds_left": room.autoplay.seconds_left,
        "spectators": room.presence.spectators,
        "tally": room.tally,
        "rematch": seating.rematch,
        "result": result._asdict() if result else None,
    }


def _own_part(room: "Room", role: Role, since: int) -> dict[str, Any]:
    seating = room.seating
    view = room.game.view(role.seat) if room.game else None
    claims = seating.claims_for(role, room.host_away) if seating.claims else {}
    return {
        "seat": role.seat,
        "host": role.host,
        "claims": [
            {"claim": claim, "seat": seat, "name": seating.claims[claim].name}
            for claim, seat in claims.items()
        ],
        "view": view.to_dict(since) if view else None,
        "legal_moves": view.legal_moves() if view else [],
        "decision": room.decision(role.seat),
    }
