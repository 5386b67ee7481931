"""What shows in finished games of Zoo Stock."""

import numpy as np

from zoocafe.engine.moves import Ints
from zoocafe.games.zoo.rules.cards import SPECIES_COUNT, TOP_NUMBER, of_species
from zoocafe.games.zoo.rules.events import Event, WonBy
from zoocafe.games.zoo.rules.state import Phase
from zoocafe.kernel.sets import NONE
from zoocafe.lab.transcripts import Numbers, Tally, Transcripts, latest, only_where, sizes

_OF_SPECIES = np.array([of_species(species) for species in range(SPECIES_COUNT)])
_RULED_ROUNDS = 2
"""The publisher's text says who leads this many rounds."""


def standings(games: Transcripts) -> Ints:
    """The totals so far, plus what each zoo would score if the round ended now."""
    moves, scored = games.moves, games.events(Event.ROUND_SCORED)
    shape = (len(games), games.lengths.max())
    deals, waiting = np.zeros(shape, np.int64), np.zeros(shape, bool)
    deals[moves.game, moves.at] = moves.deal
    deals = np.maximum.accumulate(deals, 1)
    found = np.zeros((*shape, games.players), np.int64)
    for deal in range(deals.max() + 1):

        def cards(event: Event, deal: int = deal) -> Ints:
            """The union so far of this event's cards. No card repeats, so a sum gives it."""
            rows = games.events(event)
            seats = rows.seat if "seat" in (rows.dtype.names or ()) else 0
            return games.running(rows, seats, rows.cards * (rows.deal == deal))

        zoos = cards(Event.COLUMN_OPENED) + cards(Event.COLUMNS_JOINED) - cards(Event.COLUMN_MOVED)
        ex = (cards(Event.DISCARDS_SHOWN) + cards(Event.WENT_EXTINCT))[..., :1]
        points = sum(sizes(zoos & species) * sizes(ex & species) for species in _OF_SPECIES)
        banked = games.by_seat(scored, scored.seat, scored.points * (scored.deal < deal))
        found = np.where((deals == deal)[..., None], points + banked[:, None].astype(int), found)
    # While cards wait at a gate they are in no zoo, so the standings from before still hold.
    housing = games.moves_in(Phase.HOUSE)
    waiting[housing.game, housing.at - 1] = True
    settled = np.maximum.accumulate(~waiting * np.arange(shape[1]), 1)
    return np.take_along_axis(found, settled[..., None], 1)


def observe(games: Transcripts) -> dict[str, Tally]:
    rounds = games.count(games.events(Event.ROUND_STARTED))
    tricks, lost = games.events(Event.TRICK_WON), games.events(Event.WENT_EXTINCT)
    scored = games.events(Event.ROUND_SCORED)
    return {
        "locked": Tally(games.count(games.events(Event.LOCKED)), rounds * games.players),
        "trumped": games.each(tricks, np.isin(tricks.reason, (WonBy.TRUMP, WonBy.LATER_TRUMP))),
        "blank": games.each(scored, scored.points == 0),
        "extinct": Tally(games.count(lost, sizes(lost.cards)), rounds),
        "trump_changes": Tally(games.count(games.events(Event.TRUMP_CHANGED)), rounds),
    }


def rulings(games: Transcripts) -> dict[str, Numbers]:
    """Z1 is left out, since it applies to every game. Z4 goes with every lock, as Z3 does."""
    started = games.events(Event.ROUND_STARTED)
    return {
        "Z2": _locks_instead_of_following(games),
        "Z3": games.count(games.events(Event.LOCKED)),
        "Z5": _columns_leaving_past_a_lock(games),
        "Z6": games.count(games.events(Event.TURNED_AWAY)),
        "Z7": games.count(started, started.deal >= _RULED_ROUNDS),
        "Z8": _ties_for_the_lead(games),
        "Z9": games.count(games.events(Event.EXTRA_ROUND)),
    }


def _locks_instead_of_following(games: Transcripts) -> Numbers:
    locks, played = games.events(Event.LOCKED), games.events(Event.PLAYED)
    won = games.events(Event.TRICK_WON)
    trick_began = np.where((last := latest(won, locks)) == NONE, NONE, won.time[last])
    # The first card of the lock's trick, which comes after the lock if the leader locked.
    leads = only_where(played, np.diff(latest(won, played), prepend=NONE - 1) != 0)
    lead = latest(leads, locks)
    led = _OF_SPECIES[leads.card[lead] // TOP_NUMBER] * (lead != NONE)
    hands = games.moves.hand[latest(games.moves, locks)]
    return games.count(locks, (leads.time[lead] > trick_began) & (hands & led != 0))


def _columns_leaving_past_a_lock(games: Transcripts) -> Numbers:
    moved, locks = games.events(Event.COLUMN_MOVED), games.events(Event.LOCKED)
    opened, lock = games.events(Event.COLUMN_OPENED), latest(locks, moved, locks.seat, moved.seat)
    moved, locked = only_where(moved, lock != NONE), locks.species[lock[lock != NONE]]
    columns = opened.seat * SPECIES_COUNT + opened.species
    ages = [latest(opened, moved, columns, moved.seat * SPECIES_COUNT + species)
            for species in (locked, moved.species)]  # fmt: skip
    return games.count(moved, ages[0] < ages[1])


def _ties_for_the_lead(games: Transcripts) -> Numbers:
    scored = games.events(Event.ROUND_SCORED)
    totals, rounds = scored.total.reshape(-1, games.players), only_where(scored, scored.seat == 0)
    tied = (totals == totals.min(1, keepdims=True)).sum(1) > 1
    return games.count(rounds, tied & (rounds.deal + 1 < games.count(rounds)[rounds.game]))
