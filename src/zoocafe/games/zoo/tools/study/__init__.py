"""What the lab studies in Zoo Stock."""

from zoocafe.games.zoo.rules.cards import SPECIES_COUNT, TOP_NUMBER, deck_for, of_number
from zoocafe.games.zoo.rules.options import ZooOptions
from zoocafe.games.zoo.rules.state import LOCK, Phase
from zoocafe.games.zoo.tools.study import measures
from zoocafe.lab.study import Chart, Habit, Scale, Study, Unit


def _cards(players: int) -> dict[str, int]:
    numbers = range(1, TOP_NUMBER + 1)
    return {str(n): of_number(n) for n in numbers if of_number(n) & deck_for(players)}


def _habits(options: ZooOptions) -> list[Habit]:
    never_lock = Habit("never-lock", Phase.PLAY, tuple(range(LOCK, LOCK + SPECIES_COUNT)))
    return [
        *([never_lock] if options.lock else []),
        Habit("random-discards", Phase.DISCARD, at_random=True),
        Habit("random-housing", Phase.HOUSE, at_random=True),
    ]


STUDY = Study(
    deals=lambda options: 4000 // options.rounds,
    rounds=lambda options: options.rounds,
    cards=_cards,
    exchanges=8,
    habits=_habits,
    standings=measures.standings,
    observe=measures.observe,
    rulings=measures.rulings,
    merits={"blank": -1},
    headlines=("margin_share", "comebacks", "strength", "ties", "blank", "length"),
    scales={
        "extinct": Scale(Unit.AMOUNT, 1.0, "cards"),
        "trump_changes": Scale(Unit.AMOUNT, 0.3, "times"),
    },
    charts=(
        Chart("tension", "zoos", ("locked", "trumped", "blank")),
        Chart("tension", "extinction", ("extinct", "trump_changes")),
    ),
)
