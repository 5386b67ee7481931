"""Games that differ only in what a seat can't know look the same to it, and to its bots."""

import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from inside import OPTIONS, TABLES, imagined, positions, twin

import zoocafe
from zoocafe.bots.registry import BOT_NAMES
from zoocafe.games.zoo.rules.cards import CARDS
from zoocafe.kernel.sets import members

BOTS = [{"expert": "expert:24"}.get(name, name) for name in BOT_NAMES]


def check_twin(game, seat, seed):
    """Whether the twin really is another game, after checking that the seat can't tell."""
    other = twin(game, seat, seed)
    for viewer in (seat, None):
        assert other.view(viewer) == game.view(viewer)
        assert json.dumps(other.view(viewer).to_dict()) == json.dumps(game.view(viewer).to_dict())
    if seat in game.to_move:
        for name in BOTS:
            moves = {zoocafe.bot(name, seed).choose(g.view(seat)) for g in (game, other)}
            assert len(moves) == 1
    return any(other.view(s) != game.view(s) for s in range(game.players))


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_equal_views_and_equal_bot_moves_in_every_phase(name, players):
    differed = set()
    for seed in range(2 if name == "zoo" else 12):
        # Without skills, cards stay hidden to the very end.
        options = {"skills": "none"} if name == "cafe" and seed % 4 == 0 else {}
        for game in positions(zoocafe.new(name, players, seed, options), seed):
            for seat in {*game.to_move[:1], game.move_count % players}:
                if check_twin(game, seat, seed):
                    differed.add(game.view(seat).to_dict()["phase"])
    assert differed == {phase.name.lower() for phase in game.definition.phases} - {"deal"}


@pytest.mark.parametrize(("name", "players"), TABLES)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_equal_views_and_equal_bot_moves_under_any_options(name, players, data, seed):
    stride = 67 if name == "zoo" else 5
    for game in positions(zoocafe.new(name, players, seed, data.draw(OPTIONS[name])), seed):
        if game.to_move and game.move_count % stride == seed % stride:
            check_twin(game, game.to_move[0], seed)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_imagined_deals_vary_and_follow_the_seed(name, players):
    view = zoocafe.new(name, players, seed=1).view(0)
    assert len({imagined(view, seed).secrets[1].hand for seed in range(50)}) > 45
    assert bytes(imagined(view, 3)) == bytes(imagined(view, 3))


def zoo_view(unseen, lacks, hand_sizes):
    """Seat 0's view when only these cards are unseen, and the others lack these species."""
    view = zoocafe.new("zoo", players=4, seed=1).view(0)
    table, view.me.hand = view.table, 0
    table.deck = sum(1 << CARDS.index(card) for card in unseen.split())
    for seat, (species, size) in enumerate(zip(lacks, hand_sizes, strict=True), 1):
        table.lacks[seat] = sum(1 << i for i, c in enumerate(CARDS) if c[:-1] in species.split())
        table.played[seat] = 2 ** (table.deal_size - size) - 1 << 40
    return view


def hands_in(world):
    return tuple(" ".join(CARDS[c] for c in members(me.hand)) for me in world.secrets[1:])


def test_a_position_with_one_possible_deal_is_always_solved():
    unseen = "tapir1 tapir2 panda1 panda2 hippo1 hippo2"
    view = zoo_view(unseen, ["", "tapir", "tapir panda"], [2, 2, 2])
    deals = {hands_in(imagined(view, seed)) for seed in range(200)}
    assert deals == {("tapir1 tapir2", "panda1 panda2", "hippo1 hippo2")}


def test_each_possible_deal_is_about_equally_likely():
    # Of the 4 deals, 2 give seat 1 the tapir. Drawing seat by seat would give it 1 time in 3.
    view = zoo_view("tapir1 panda1 panda2", ["", "tapir", ""], [1, 1, 1])
    deals = Counter(hands_in(imagined(view, seed)) for seed in range(4000))
    assert len(deals) == 4
    assert all(880 < times < 1120 for times in deals.values())
