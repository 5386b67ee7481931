"""Each seat's sight of a position, worked out once however often it is asked for or pushed."""

from typing import Any, NamedTuple

import orjson

from zoocafe.core.game import Game
from zoocafe.core.view import View
from zoocafe.server.decisions import decision_of


class _Sight(NamedTuple):
    """Kept as JSON, which is smaller than the data and nothing to the garbage collector."""

    view: bytes
    legal_moves: list[str]
    decision: int | None
    event_count: int


class Sights:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._move_count = -1
        self._public = b""
        self._seen: dict[int | None, _Sight] = {}

    def of(self, seat: int | None, since: int) -> tuple[dict[str, Any], int]:
        """A document's keys for the game, less the first `since` events; and the events' count."""
        if self._move_count != self._game.move_count:
            self._move_count, self._seen = self._game.move_count, {}
        view = None
        if seat not in self._seen:
            self._seen[seat] = self._look(view := self._game.view(seat))
        sight = self._seen[seat]
        news = (view or self._game.view(seat)).events(since) if since < sight.event_count else []
        whole = b'{%b,%b,"events":%b}' % (self._public, sight.view, orjson.dumps(news))
        keys = {"legal_moves": sight.legal_moves, "decision": sight.decision}
        return {"view": orjson.Fragment(whole)} | keys, sight.event_count

    def _look(self, view: View) -> _Sight:
        if not self._seen:
            self._public = _members(view.public_dict())
        own = view.own_dict(view.event_count)
        del own["events"]
        decision = None if view.seat is None else decision_of(self._game, view.seat)
        return _Sight(_members(own), view.legal_moves(), decision, view.event_count)


def _members(data: dict[str, Any]) -> bytes:
    """A JSON object without its braces."""
    return orjson.dumps(data)[1:-1]
