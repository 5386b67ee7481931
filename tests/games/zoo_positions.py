"""Zoo Stock positions written as text. A test draws only the cards that matter."""

import zoocafe
from zoocafe.engine.notation import row_of
from zoocafe.games.zoo.rules import play
from zoocafe.games.zoo.rules.cards import CARDS, SPECIES
from zoocafe.games.zoo.rules.state import Phase


def cards(text):
    """A set of cards from text such as "panda1 bear2-4", where a dash gives a run."""
    found = 0
    for word in text.split():
        first, _, last = word.partition("-")
        start = CARDS.index(first)
        for step in range(int(last) - int(first.lstrip("abdehilnoprt")) + 1 if last else 1):
            found |= 1 << start + step
    return found


def position(hands, zoos=(), ex="elephant10", leader=0, scores=(), round=1, **options):
    """The start of a trick. A zoo is its columns between bars, with a star on a locked one."""
    game = zoocafe.new("zoo", players=len(hands), seed=0, options=options, first=leader)
    state = game._state
    table = state.table
    table.phase, table.to_move, table.round = Phase.PLAY, 1 << leader, round
    table.ex = table.discards = cards(ex)
    table.trump = play.trump_number(table.ex)
    table.tricks_left = cards(hands[0]).bit_count()
    table.scores[: len(scores)] = scores
    for seat, hand in enumerate(hands):
        state.secrets[seat].hand = cards(hand)
    for zoo, text in zip(table.zoos, zoos, strict=False):
        columns = [column.strip() for column in text.split("|") if column]
        kinds = [SPECIES.index(column.split()[0].strip("*-0123456789")) for column in columns]
        zoo.cards, zoo.columns = cards(text.replace("|", " ").replace("*", "")), row_of(kinds)
        zoo.locked = sum(1 << kind for kind, c in zip(kinds, columns, strict=True) if "*" in c)
    return game


def trick(game, text):
    """Play cards in turn."""
    for card in text.split():
        game.play(game.to_move[0], f"play {card}")


def table(game):
    return game.view(None).to_dict()["table"]


def zoos(game):
    return [
        " | ".join("*" * column["locked"] + " ".join(column["cards"]) for column in zoo["columns"])
        for zoo in table(game)["zoos"]
    ]


def ex_zone(game):
    return " ".join(card for column in table(game)["ex"].values() for card in column)
