"""The rooms in memory, and sharing that memory out between addresses."""

import contextlib
from collections import Counter
from collections.abc import Iterator

from zoocafe.tables.limits import Caller, Limits
from zoocafe.tables.room import Room
from zoocafe.tables.wire.refusals import Refusal


class Occupancy:
    """Every table is stored, so a room that is not in use can make way and lose nothing."""

    def __init__(self, limits: Limits) -> None:
        self.rooms: dict[str, Room] = {}
        self._limits = limits
        self._payers: dict[str, str] = {}
        """The address that brought each room into memory."""
        self._held: Counter[str] = Counter()
        self._only_looked_at: set[str] = set()
        self._opening: Counter[str] = Counter()

    def add(self, room: Room, caller: Caller) -> None:
        """A stored game is never refused: if need be, an idle room makes way."""
        if len(self.rooms) >= self._limits.tables and (idle := self._idle()):
            self.unload(min(idle, key=lambda room: (-self._weight(room), room.used)))
        self.rooms[room.id], self._payers[room.id] = room, caller.address
        self._held[caller.address] += 1
        self._only_looked_at.add(room.id)

    def note_member(self, room: Room) -> None:
        self._only_looked_at.discard(room.id)

    def unload(self, room: Room) -> None:
        if not room.in_use and self.rooms.get(room.id) is room:
            del self.rooms[room.id]
            self._held -= Counter([self._payers.pop(room.id)])
            self._only_looked_at.discard(room.id)

    @contextlib.contextmanager
    def place_for_table(self, caller: Caller) -> Iterator[None]:
        """Keep a place while a new table is being stored."""
        most, address = self._limits.tables, caller.address
        held = self._held[address] + self._opening[address]
        if not caller.local and held >= (share := caller.share_of(most)):
            own = (room for room in self.rooms.values() if self._payers[room.id] == address)
            if sum(room.in_use for room in own) + self._opening[address] >= share:
                raise Refusal(429, "limit.tables_per_address", limit=share)
        if (excess := len(self.rooms) + self._opening.total() + 1 - most) > 0:
            spare = [room for room in self._idle() if self._is_spare(room, held)]
            if len(spare) < excess:
                raise Refusal(429, "limit.tables", limit=most)
            for room in sorted(spare, key=lambda room: (-self._weight(room), room.used))[:excess]:
                self.unload(room)
        self._opening[address] += 1
        try:
            yield
        finally:
            self._opening -= Counter([address])

    def _idle(self) -> list[Room]:
        return [room for room in self.rooms.values() if not room.in_use]

    def _weight(self, room: Room) -> int:
        return self._held[self._payers[room.id]]

    def _is_spare(self, room: Room, held_by_caller: int) -> bool:
        unplayed = room.seating.stage.ended or room.id in self._only_looked_at
        return unplayed or self._weight(room) > held_by_caller
