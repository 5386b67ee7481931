"""Zoo Stock's puzzles, and what their player would have noticed by then."""

from collections.abc import Iterator

from zoocafe.games.zoo.ai.determinization import unseen_cards
from zoocafe.games.zoo.rules import events
from zoocafe.games.zoo.rules.cards import CARDS, species_in
from zoocafe.games.zoo.rules.state import Public, Secret
from zoocafe.kernel.sets import lowest
from zoocafe.text.messages import Message, message

OPTIONS = None


def is_last_round(table: Public) -> bool:
    return table.round == table.options.rounds


def unseen(table: Public, me: Secret) -> list[str]:
    cards: list[str] = events.cards(unseen_cards(table, me))
    return cards


def facts(table: Public, me: Secret) -> Iterator[Message]:
    seats, hidden = range(table.players), unseen_cards(table, me)
    if table.round > 1:
        totals = [message("puzzles.total", seat=seat, points=table.scores[seat]) for seat in seats]
        yield message("puzzles.totals", totals=totals)
    if not is_last_round(table):
        yield message("puzzles.more_rounds")
    for seat in seats:
        if seat != me.seat and (lacked := species_in(table.lacks[seat] & hidden)):
            yield message("puzzles.lacks", seat=seat, species=events.species_list(lacked))
    if unlocked := [seat for seat in seats if not table.zoos[seat].locked]:
        yield message("puzzles.unlocked", seats=unlocked)
    if me.face_down:
        yield message("puzzles.face_down", card=CARDS[lowest(me.face_down)])
