"""What a playout of Zoo Stock came to, trick by trick."""

from zoocafe.coach.playouts import Playout
from zoocafe.engine.aliases import Card, Cards, Seat
from zoocafe.games.zoo.rules.cards import SPECIES_COUNT, Species, number_of
from zoocafe.games.zoo.rules.events import Event
from zoocafe.games.zoo.rules.state import Phase, Public, Secret
from zoocafe.kernel.sets import NONE

KINDS = (
    Event.DISCARDS_SHOWN,
    Event.LOCKED,
    Event.TRICK_WON,
    Event.TURNED_AWAY,
    Event.COLUMN_MOVED,
    Event.TRUMP_SET,
    Event.TRUMP_CHANGED,
    Event.COLUMN_SCORED,
)
_SHOWN, _LOCKED, _WON, _TURNED_AWAY, _MOVED, _TRUMP_SET, _TRUMP_CHANGED, _SCORED = map(int, KINDS)
EX = NONE
"""The EX zone's place, after the zoos. An event sends cards there by sending them to no seat."""


class Story:
    """Its lists have an item for each step: first the trick or the discards that the move is part
    of, and then each later trick."""

    def __init__(self, table: Public, me: Secret, playout: Playout) -> None:
        self.scores = playout.scores
        self.winners: list[Seat] = []
        self.winning_cards: list[Card] = []
        self.places: list[list[Cards]] = []
        """The cards in each zoo and in the EX zone, once the step has settled."""
        self.trumps: list[int] = []
        """The trump number, once the step has settled."""
        self.locked: Species = NONE
        """The column that the seat locks, with this move or a later one."""
        self.points = [[0] * SPECIES_COUNT for _ in playout.scores]

        seat, places = me.seat, [*(zoo.cards for zoo in table.zoos[: table.players]), table.ex]
        trump = table.trump
        if table.phase == Phase.HOUSE:
            places[seat] |= table.arriving
            self._step(table.trick.winner, table.trick.winning_card, places, trump)
        for kind, a, b, c, d, e, _ in playout.events:
            if kind in (_MOVED, _TURNED_AWAY):
                places[a] &= ~c
                places[d] |= c
            elif kind == _WON:
                self._step(a, b, places := places.copy(), trump)
                places[a] |= c
            elif kind == _SCORED:
                self.points[a][b] = e
            elif kind == _SHOWN:
                self._step(NONE, NONE, places, trump)
                places[EX] = a
            elif kind == _LOCKED:
                self.locked = b if a == seat else self.locked
            else:
                self.trumps[-1] = trump = a

    def _step(self, winner: Seat, card: Card, places: list[Cards], trump: int) -> None:
        self.trumps.append(trump)
        self.winners.append(winner)
        self.winning_cards.append(card)
        self.places.append(places)

    def won_with(self, card: Card) -> int:
        """The later step that a card wins, or 0."""
        return self.winning_cards.index(card) if card in self.winning_cards else 0

    def trumped_with(self, card: Card) -> bool:
        step = self.won_with(card)
        return step > 0 and self.trumps[step - 1] == number_of(card)

    def gains(self, place: Seat, step: int) -> Cards:
        return self.places[step][place] & ~self.places[step - 1][place] if step else 0

    def losses(self, place: Seat, step: int) -> Cards:
        return self.places[step - 1][place] & ~self.places[step][place] if step else 0

    def loses(self, place: Seat, column: Cards) -> int:
        """The step in which a column leaves, or NONE."""
        for step, places in enumerate(self.places):
            if not places[place] & column:
                return step
        return NONE
