"""Each seat's view of a position, worked out once however often it is asked for or pushed."""

from typing import NamedTuple

from pydantic_core import to_json

from zoocafe.engine.game import Game
from zoocafe.engine.view import View


class _Entry(NamedTuple):
    """Kept as JSON, which is smaller than the data and nothing to the garbage collector."""

    view: bytes
    legal_moves: list[str]
    event_count: int


class ViewCache:
    """For one game."""

    def __init__(self) -> None:
        self._move_count = -1
        self._public = b""
        self._entries: dict[int | None, _Entry] = {}

    def of(self, game: Game, seat: int | None, since: int) -> _Entry:
        """A view as JSON, less the first `since` events; its legal moves; and its events' count."""
        if self._move_count != game.move_count:
            self._move_count, self._entries = game.move_count, {}
        view = None
        if seat not in self._entries:
            self._entries[seat] = self._entry(view := game.view(seat))
        own, legal_moves, count = self._entries[seat]
        news = to_json((view or game.view(seat)).events(since) if since < count else [])
        return _Entry(b'{%b,%b,"events":%b}' % (self._public, own, news), legal_moves, count)

    def _entry(self, view: View) -> _Entry:
        if not self._entries:
            self._public = json_members(view.public_dict())
        own = view.own_dict(view.event_count)
        del own["events"]
        return _Entry(json_members(own), view.legal_moves(), view.event_count)


def json_members(data: object) -> bytes:
    """A JSON object without its braces, so that parts can be joined with no new encoding."""
    return to_json(data)[1:-1]
