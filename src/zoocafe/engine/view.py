"""What one seat knows: the only way out of a game."""

import dataclasses
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from zoocafe.engine.aliases import Move, Pick, Seat
from zoocafe.engine.definition import GameDefinition, legal_picks
from zoocafe.engine.events import RoundEnd, SeenEvent, seats
from zoocafe.engine.moves import MoveList, list_moves
from zoocafe.engine.options import Options
from zoocafe.engine.picks import allows, is_card
from zoocafe.engine.state import Public, Secret
from zoocafe.engine.stepping import check_pick, open_picks
from zoocafe.kernel.arrays import Array
from zoocafe.kernel.sets import EMPTY, append, has, items
from zoocafe.text.messages import IllegalMove, Message, Problem, message

if TYPE_CHECKING:
    from zoocafe.engine.game import Game
    from zoocafe.engine.sampling import Sampler


def moves_of(game: GameDefinition, table: Public, me: Secret) -> list[Move]:
    """A seat's legal moves."""
    if not has(table.to_move, me.seat):
        return []
    listed = MoveList()
    found = list_moves(table, me, table.phase in game.notation.unordered, listed)
    return list(listed.moves[:found])


class View:
    """A snapshot of the public table, one seat's secret, and the events that the seat saw."""

    def __init__(
        self,
        definition: GameDefinition,
        options: Options,
        table: Public,
        me: Secret | None,
        seen: Sequence[SeenEvent],
        earlier: Sequence[RoundEnd] = (),
    ) -> None:
        self.definition = definition
        self.table = table.copy()
        self.me = None if me is None else me.copy()
        self.options = options
        self._seen = tuple(seen)
        self._earlier = earlier

    @property
    def game(self) -> str:
        return self.definition.name

    @property
    def seat(self) -> Seat | None:
        """None for a spectator."""
        return None if self.me is None else self.me.seat

    @property
    def event_count(self) -> int:
        return len(self._seen)

    def legal_moves(self) -> list[str]:
        return list(self._moves)

    def events(self, since: int = 0) -> list[dict[str, Any]]:
        """What the seat has seen happen, oldest first, less the first `since`."""
        shapes = self.definition.events
        return [shapes[seen[0]].read(seen) for seen in self._seen[since:]]

    def sample(self, seed: int | None = None) -> "Game":
        """A whole, legal game, drawn from what the seat knows, which gives it an equal view."""
        return self._sampler.sample(seed)

    def observe(self, picks: Iterable[Pick] = (), version: int = 1) -> tuple[Array, Array]:
        """The observation and the mask after the first picks of a move, as in a batch.

        The mask is empty if the seat may not move, or once the move is whole. The observation is
        then the one that no picks give.
        """
        from zoocafe.engine.observing import mask_of, observation_of  # Play needs no NumPy.

        version = self.definition.require_network().check_version(version)
        me, move, following = self.after_picks(picks)
        seen = observation_of(
            self.definition, self.table, me, move if following else EMPTY, version
        )
        return seen, mask_of(following)

    def move_of(self, picks: Iterable[Pick]) -> str:
        """The whole move that these picks make, as `legal_moves` spells it."""
        _, move, following = self.after_picks(picks)
        if following:
            raise IllegalMove("illegal.half_made", picks=list(items(move)), allowed=following)
        if move == EMPTY:
            raise IllegalMove("bad.bot.idle")
        return self.definition.notation.spell(self.table.phase, move)

    def after_picks(self, picks: Iterable[Pick]) -> tuple[Secret, Move, list[Pick]]:
        """The seat's secret, these picks as a checked row, and the picks that may follow."""
        if (me := self.me) is None:
            raise Problem("bad.spectator")
        move, following = EMPTY, open_picks(self.table, me, EMPTY)
        for pick in picks:
            move = append(move, check_pick(pick, following))
            following = open_picks(self.table, me, move)
        return me, move, following

    def prompt(self) -> Message:
        """Whose turn it is, and what to do."""
        table, me = self.table, self.me
        if table.winners:
            said = message("prompt.over", winners=seats(table.winners))
        elif me is not None and has(table.to_move, me.seat):
            said = self.definition.view_parts.prompt(table, me)
        else:
            said = message(f"waiting.{self._phase()}", seats=seats(table.to_move))
        return dataclasses.replace(said, game=self.game)

    def to_dict(self, since: int = 0) -> dict[str, Any]:
        """The view as plain data, ready for JSON; `since` leaves out events already known."""
        return self.public_dict() | self.own_dict(since)

    def public_dict(self) -> dict[str, Any]:
        """The keys that are the same for every viewer."""
        table = self.table
        return {
            "game": self.game,
            "players": table.players,
            "options": self.options.to_dict(),
            "first": table.first,
            "phase": self._phase(),
            "to_move": seats(table.to_move),
            "sealed": seats(table.sealed),
            "scores": list(table.scores[: table.players]),
            "winners": seats(table.winners) or None,
            "table": self.definition.view_parts.table(table),
        }

    def own_dict(self, since: int = 0) -> dict[str, Any]:
        """The keys that differ between viewers."""
        table, me, view_parts = self.table, self.me, self.definition.view_parts
        moving = me is not None and has(table.to_move, me.seat)
        return {
            "seat": self.seat,
            "mine": None if me is None else view_parts.mine(table, me),
            "prompt": self.prompt().to_dict(),
            "refusals": self._refusals(me) if me is not None and moving else {},
            "previews": view_parts.previews(table, me, lambda: self._moves) if moving else {},
            "event_count": self.event_count,
            "events": self.events(since),
        }

    def _phase(self) -> str:
        return self.definition.phases(self.table.phase).name.lower()

    @cached_property
    def _sampler(self) -> "Sampler":
        from zoocafe.engine.sampling import Sampler  # It makes games, and they make views.

        return Sampler(self)

    @cached_property
    def _moves(self) -> dict[str, Move]:
        if self.me is None:
            return {}
        moves = moves_of(self.definition, self.table, self.me)
        texts = self.definition.notation.spell_all(self.table.phase, moves)
        return dict(zip(texts, moves, strict=True))

    def _refusals(self, me: Secret) -> dict[str, Any]:
        """Why each illegal start of a move is refused, such as "play hippo3" or "offer 2"."""
        legal = legal_picks(self.table, me, EMPTY)
        return {
            f"{verb.name} {word}": dataclasses.replace(
                self.definition.why_illegal(self.table, me, EMPTY, pick), game=self.game
            ).to_dict()
            for verb in self.definition.notation.verbs_in(self.table.phase)
            for slot in verb.slots[:1]
            for word, pick in slot.picks.items()
            if not allows(legal, pick) and (has(me.hand, pick) or not is_card(pick))
        }

    def __bytes__(self) -> bytes:
        """The compiled form, which is all that a built-in bot gets."""
        return bytes(self.table) + (b"" if self.me is None else bytes(self.me))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_sampler"}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return (self.game, bytes(self), self._seen) == (other.game, bytes(other), other._seen)

    def __hash__(self) -> int:
        return hash((self.game, bytes(self), self._seen))

    def __repr__(self) -> str:
        return f"<View of {self.game} for seat {self.seat}, {self._phase()}>"
