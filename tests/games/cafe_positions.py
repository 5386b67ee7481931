"""Café positions written as text. A test draws only the cards that matter."""

import zoocafe
from zoocafe.games.cafe.rules.cards import CAFES, CARDS
from zoocafe.games.cafe.rules.state import Phase


def cards(text):
    return sum(1 << CARDS.index(card) for card in text.split())


def dealt(hands, first=0, **options):
    """A game from its start. Each hand is filled up with the lowest cards that nobody names."""
    hands = [hand.split() for hand in hands]
    deck = CARDS[: 6 * (len(hands) + 1)]
    spare = iter(card for card in deck if not any(card in hand for hand in hands))
    for hand in hands:
        hand += [next(spare) for _ in range(len(deck) // len(hands) - len(hand))]
    record = {"format": 1, "game": "cafe", "players": len(hands), "options": options}
    return zoocafe.load(record | {"first": first, "deals": [hands], "moves": []})


def trading(hands, residents=(), openings=(), first=0, rules=(), **options):
    """The start of a turn. Seats hold sakura, seiryu, orange…, and the last café is free.

    `residents` is by café. Unless told, each seat opened with the 1 of the café that it holds.
    `rules` has further options, for the one that is called `residents` too.
    """
    players, options = len(hands), options | dict(rules)
    game = zoocafe.new("cafe", players=players, seed=0, options=options, first=first)
    state = game._state
    table = state.table
    table.phase, table.to_move, table.free_cafe = Phase.OFFER, 1 << first, players
    for seat, hand in enumerate(hands):
        state.secrets[seat].hand = cards(hand)
        table.hand_sizes[seat] = len(hand.split())
        table.holds[seat] = table.cafes[seat].holder = seat
        table.openings[seat] = cards(openings[seat] if openings else f"{CAFES[seat]}1")
    for cafe, text in enumerate(residents):
        table.cafes[cafe].size = len(text.split())
        if cafe == table.free_cafe:
            table.cafes[cafe].residents = cards(text)
        else:
            state.secrets[cafe].seen[cafe] = cards(text)
    return game


def bidding(hands, *more, **options):
    game = trading(hands, *more, **options)
    game._state.table.phase, game._state.table.to_move = Phase.BID, 2 ** len(hands) - 1
    return game


def play(game, *moves):
    for move in moves:
        game.play(int(move[0]), move[2:])
    return game


def table(game):
    return game.view(None).to_dict()["table"]


def numbers(game, cafe):
    return sorted(resident["number"] for resident in table(game)["cafes"][cafe]["residents"])


def owners(game):
    return [cafe["owner"] for cafe in table(game)["cafes"].values()]
