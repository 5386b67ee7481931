"""What the lab studies in the Animal Café."""

from collections.abc import Iterator

from zoocafe.engine.moves import Ints
from zoocafe.games.cafe.rules.cards import ANIMALS, TOP_NUMBER, of_number, of_suit
from zoocafe.games.cafe.rules.events import Event
from zoocafe.games.cafe.rules.options import CafeOptions
from zoocafe.games.cafe.rules.state import ACCEPT, DONE, REFUSE, Phase
from zoocafe.games.cafe.rules.texts import skill_texts
from zoocafe.games.cafe.tools.study import changes, measures, questions, swaps
from zoocafe.kernel.sets import below
from zoocafe.lab.study import Chart, Check, Goal, Habit, Scale, Study, Unit
from zoocafe.lab.transcripts import Transcripts
from zoocafe.text.messages import Message, message

SKILL_MARGIN = 0.08
"""A skill is too strong if keeping its card, whatever the position, beats bidding it by this."""
MOST_ADDED = 10
"""Or if one use adds more than this, which is about a player's whole score under `starter`."""
FREE_CAFE_WINS = 0.30, 0.55
"""Its owner should win often enough for it to be worth a bid, and not most games."""
MOST_SHUT_OUT, MOST_WITHOUT_CAFE = 0.20, 0.30


def _cards(players: int) -> dict[str, int]:
    deck = below((players + 1) * TOP_NUMBER)
    return {animal: of_number(number) & deck for number, animal in enumerate(ANIMALS, 1)}


def _free_suit(games: Transcripts) -> Ints:
    cards: Ints = of_suit(games.events(Event.FREE_CAFE).cafe)  # type: ignore[assignment]
    return cards


def _habits(options: CafeOptions) -> list[Habit]:
    """Those that these rules leave a choice about."""
    answers = [
        Habit("never-refuse", Phase.ANSWER, (REFUSE,)),
        Habit("always-refuse", Phase.ANSWER, (ACCEPT,)),
    ]
    bids = [
        Habit("bid-everything", Phase.BID, (DONE,)),
        Habit("bid-nothing", Phase.BID, barred_cards=lambda games: games.hands[:, 0].sum(1)),
    ]
    if options.free_capacity != 0:
        bids.append(Habit("ignore-free-cafe", Phase.BID, barred_cards=_free_suit))
    return answers if options.bid_cards == "none" else answers + bids


def _checks(options: CafeOptions) -> Iterator[Check]:
    fewest, most = FREE_CAFE_WINS
    yield Check("decisive-prize", "free cafe", "free_wins", most, True, "outcome")
    yield Check("poor-prize", "free cafe", "free_wins", fewest, False, "outcome")
    yield Check("shut-out", "game", "no_points", MOST_SHUT_OUT, True, "outcome")
    yield Check("shut-out", "game", "no_cafe", MOST_WITHOUT_CAFE, True, "outcome")
    for animal in ANIMALS:
        if getattr(options.skills, animal):
            # Under a limit, bidding a card loses the bid that it displaces, whatever its skill.
            if options.bid_cards == "any":
                yield Check("too-strong", animal, f"skill.{animal}", SKILL_MARGIN, True)
            yield Check("too-strong", animal, f"adds.{animal}", MOST_ADDED, True)
            yield Check("seldom-kept", animal, f"kept.{animal}", questions.SELDOM, False)


def _capacities(options: CafeOptions) -> dict[str, CafeOptions]:
    return {str(room): options.model_copy(update={"capacity": room}) for room in (3, 4)}


def _tables(options: CafeOptions) -> Iterator[tuple[Message, Message]]:
    pairs = [message("variant.pair", one=one, other=other) for one, other in options.quarrels]
    quarrels = message("lab.quarrels.some" if pairs else "lab.quarrels.none", pairs=pairs)
    yield message("lab.quarrels"), quarrels
    for number, (animal, skill) in enumerate(skill_texts(options).items(), 1):
        yield message("lab.animal", number=number, name=animal), skill


def _idle_options(options: CafeOptions) -> Iterator[str]:
    if not options.quarrels:
        yield "quarrel_points"
    if options.bid_cards == "none":
        yield "bidding"


def _caveats(options: CafeOptions) -> Iterator[Message]:
    """Where `benchmarks/cafe.py general` found the general weights no better than `search`."""
    if options.bid_cards == "none":
        yield message("lab.weak.no_bids")
    elif options.bid_cards == "one" and options.free_capacity in range(4):
        yield message("lab.weak.small_prize")


STUDY = Study(
    deals=lambda options: 10_000 if options.end_hand > 1 else 7_000,  # Its games are longer.
    cards=_cards,
    exchanges=3,
    habits=_habits,
    standings=measures.standings,
    observe=measures.observe,
    rulings=measures.rulings,
    swaps=swaps.swaps,
    rivals=_capacities,
    checks=_checks,
    answers=questions.answers,
    tables=_tables,
    idle_options=_idle_options,
    caveats=_caveats,
    changes=changes.worth_trying,
    merits={"no_points": -1, "no_cafe": -1, "agreed": 1, "turns": 1, "stuck": -1, "remembered": -1},
    headlines=("free_wins", "no_points", "no_cafe", "margin_share", "refusals", "strength"),
    evidence={
        "free_wins": ("free_points", "score", "habit.ignore-free-cafe", "owns.winner"),
        "no_points": ("no_cafe", "agreed", "takeover"),
        "no_cafe": ("no_points", "owns.two", "takeover"),
    },
    scales={
        **dict.fromkeys(swaps.FAMILIES, Scale(Unit.GAIN, 0.03)),
        **dict.fromkeys(("trades", "turns"), Scale(Unit.AMOUNT, 0.5, "turns")),
        "remembered": Scale(Unit.AMOUNT, 0.5, "cards"),
        **dict.fromkeys(("adds", "free_points"), Scale(Unit.AMOUNT, 1.0)),
    },
    charts=(
        Chart("outcome", "shut_out", ("free_wins", "no_points", "no_cafe")),
        Chart("cards", "kept", ("kept",)),
        Chart("cards", "keeping", ("keeping",)),
        Chart("cards", "skill", ("skill",)),
        Chart("cards", "adds", ("adds",)),
        Chart("cards", "company", ("company",), fair_line=True),
        Chart("cards", "accepted", ("accepted",)),
    ),
    examples=("free_wins", "no_points", "no_cafe", "owns.three", "takeover"),
    aims={
        "animals": (Goal("kept", 0.5, 0.3, centre=0.5), Goal("keeping", 0.0, 0.04)),
        "answers": (
            Goal("refusals", 0.5, 0.3, centre=0.5),
            Goal("refusing", 0.0, 0.04),
            Goal("accepting", 0.0, 0.04),
        ),
        "prize": (Goal("free_wins", 0.375, 0.125, centre=0.425),),
        "scoring": (Goal("no_points", 0.4, 0.2), Goal("margin_share", 0.5, 0.3)),
    },
)
