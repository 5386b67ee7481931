"""Games as arrays for imitation learning: a row for each pick that was a choice."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from zoocafe.engine.definition import GameDefinition
from zoocafe.engine.game import Game
from zoocafe.engine.picks import PICKS
from zoocafe.formats.record_notes import by_seat, causes_in
from zoocafe.kernel.sets import items
from zoocafe.text.folding import fold

ARRAYS_FORMAT = 1


class _Row(NamedTuple):
    """Its fields are named for their arrays."""

    observations: Any
    masks: Any
    picks: int
    outcomes: float
    scores: int
    seats: int
    games: int


class Examples(ExitStack):
    """Rows wait in temporary files, so there may be more of them than memory holds."""

    def __init__(self, game: GameDefinition, version: int, folder: Path) -> None:
        super().__init__()
        inputs = game.require_network()
        self.game, self.version = game, inputs.check_version(version)
        self.games = self.rows = 0
        kinds = (
            f"({len(inputs.places(self.version))},)i1",
            f"({PICKS},)?",
            "i8",
            "f4",
            *["i4"] * 3,
        )
        self._kinds = [np.dtype(kind) for kind in kinds]
        self._spools = [self.enter_context(TemporaryFile(dir=folder)) for _ in _Row._fields]  # noqa: SIM115

    def add(self, game: Game, name: str | None = None) -> bool:
        """Add a finished game, or only the seats of this name. False if that gives no rows."""
        names = by_seat(game, "names") or [None] * game.players
        seats = {s for s, own in enumerate(names) if name is None or fold(own or "") == fold(name)}
        if not (rows := list(self._rows_of(game, seats))):
            return False
        for spool, kind, column in zip(
            self._spools, self._kinds, zip(*rows, strict=True), strict=True
        ):
            spool.write(np.array(column, kind.base).tobytes())
        self.games, self.rows = self.games + 1, self.rows + len(rows)
        return True

    def save(self, file: BinaryIO) -> None:
        """Write an .npz file. There must be a row."""
        arrays: dict[str, Any] = {
            "format": ARRAYS_FORMAT,
            "game": self.game.name,
            "version": self.version,
        }
        for name, spool, kind in zip(_Row._fields, self._spools, self._kinds, strict=True):
            spool.flush()
            arrays[name] = np.memmap(spool, kind.base, "r", shape=(self.rows, *kind.shape))
        np.savez_compressed(file, **arrays)

    def _rows_of(self, game: Game, seats: set[int]) -> Iterator[_Row]:
        result, replayed, autoplayed = game.result, game.restarted(), causes_in(game)
        assert result is not None
        for number, (seat, move) in enumerate(game.moves(), 1):
            if seat in seats and number not in autoplayed:
                view, picks = replayed.view(seat), list(items(self.game.notation.read(move).move))
                for made, pick in enumerate(picks):
                    seen, mask = view.observe(picks[:made], self.version)
                    if np.count_nonzero(mask) > 1:
                        ending = result.share(seat), result.scores[seat]
                        yield _Row(seen, mask, pick, *ending, seat, self.games)
            replayed.play(seat, move)
