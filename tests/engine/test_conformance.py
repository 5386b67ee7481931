"""What must hold in every registered game, at every size, under any options."""

import copy
import json
import os
import pickle
import random
import subprocess
import sys

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inside import OPTIONS, TABLES, every_card, finished, imagined, positions

import zoocafe
from zoocafe.engine.events import story_line
from zoocafe.kernel.jit import Kernel
from zoocafe.kernel.sets import members
from zoocafe.text.messages import LANGUAGES, Speaker, words_of

every_table = pytest.mark.parametrize(("name", "players"), TABLES)
any_game = given(data=st.data(), seed=st.integers(0, 2**32))


def deal(name, players, data, seed):
    return zoocafe.new(name, players, seed, data.draw(OPTIONS[name]))


@pytest.mark.parametrize(("name", "players"), [t for t in TABLES if t[0] in ("zoo", "cafe")])
@any_game
def test_cards_are_conserved(name, players, data, seed):
    game = deal(name, players, data, seed)
    deck = list(members(game._state.table.deck))
    for _ in positions(game, seed):
        assert every_card(name, game._state) == deck
        assert every_card(name, imagined(game.view(seed % players), seed)) == deck


@every_table
@any_game
def test_an_imagined_world_gives_the_same_view_and_no_card_twice(name, players, data, seed):
    for game in positions(deal(name, players, data, seed), seed):
        view = game.view(seed % players)
        world = imagined(view, seed)
        assert bytes(world.table) + bytes(world.secrets[view.seat]) == bytes(view)
        hands = [list(members(me.hand)) for me in world.secrets]
        assert list(map(len, hands)) == [me.hand.bit_count() for me in game._state.secrets]
        assert len(set().union(*hands)) == sum(map(len, hands))


@every_table
def test_a_seat_learns_nothing_of_the_other_hands_from_the_deal(name, players):
    game = zoocafe.new(name, players, seed=1)
    record = game.to_record()
    hands = record["deals"][0]
    hands[1], hands[2] = hands[2], hands[1]
    other = zoocafe.load(record)
    assert [other.view(s) == game.view(s) for s in (None, 0, 1)] == [True, True, False]


@every_table
@any_game
def test_someone_can_move_until_the_game_ends(name, players, data, seed):
    game = deal(name, players, data, seed)
    for _ in positions(game, seed):
        assert game.move_count < 600
        assert [bool(game.legal_moves(seat)) for seat in range(players)] == [
            seat in game.to_move for seat in range(players)
        ]
        assert (game.result is None) == bool(game.to_move)
    scores, winners = game.result
    assert {scores[seat] for seat in winners} == {max(scores)}


@every_table
@any_game
def test_records_round_trip_at_any_move(name, players, data, seed):
    for game in positions(deal(name, players, data, seed), seed):
        if game.move_count % 7 == seed % 7 or game.result:
            record = game.to_record()
            loaded = zoocafe.load(json.loads(json.dumps(record)))
            assert loaded.to_record() == record
            assert all(loaded.view(seat) == game.view(seat) for seat in (None, *range(players)))


@every_table
@any_game
def test_exactly_the_listed_moves_are_taken_and_a_refusal_changes_nothing(
    name, players, data, seed
):
    luck = random.Random(seed)
    game = deal(name, players, data, seed)
    notation = game.definition.notation
    for _ in positions(game, seed):
        seat = luck.choice([*game.to_move, *game.to_move, luck.randrange(players)])
        legal, hand = game.legal_moves(seat), game.view(seat).to_dict()["mine"]["hand"]
        assert len(set(legal)) == len(legal)
        verb = luck.choice([*notation.verbs_in(game._table.phase) * 9, *notation.verbs.values()])
        words = [
            luck.choice(hand * 9 * (slot is notation.cards) + list(slot.picks))
            for slot in verb.slots_for(luck.randrange(5))
        ]
        written = notation.read(" ".join([verb.name, *words]))
        if written.move in {notation.read(m).move for m in legal if m.startswith(verb.name)}:
            copy.copy(game).play(seat, written.text)
            continue
        before = bytes(game._state), game.moves(), game.view(seat)
        with pytest.raises(zoocafe.IllegalMove) as refused:
            game.play(seat, written.text)
        assert (bytes(game._state), game.moves(), game.view(seat)) == before
        assert Speaker("ja").say(refused.value.message) != str(refused.value)


@every_table
@any_game
def test_every_view_is_json_and_can_be_told_in_every_language(name, players, data, seed):
    speakers = [Speaker(language, you=0) for language in LANGUAGES]
    for game in positions(deal(name, players, data, seed), seed):
        view = game.view(game.to_move[0] if game.move_count % 3 and game.to_move else None)
        described = view.to_dict(since=view.event_count)
        assert json.loads(json.dumps(described)) == described
        assert all(speaker.say(view.prompt()) for speaker in speakers)
    for event in game.view(0).events():
        line = story_line(event, name, words_of("en", name))
        assert line or event["type"] == "dealt"
        assert not line or all(speaker.say(line) for speaker in speakers)


@every_table
@pytest.mark.parametrize("thinker", ["search:20", "learned"])
@any_game
def test_bots_play_legally_under_any_options(name, players, thinker, data, seed):
    game, bot = deal(name, players, data, seed), zoocafe.bot(thinker, seed)
    if not (game.definition.network or thinker.startswith("search")):
        pytest.skip("the game has no inputs for a network")
    while game.to_move:
        seat = game.to_move[-1]
        move = bot.choose(game.view(seat))
        assert move in game.legal_moves(seat)
        game.play(seat, move)


@every_table
def test_a_seed_gives_one_game_and_no_seed_a_new_one(name, players):
    def record(seed):
        return finished(zoocafe.new(name, players, seed), 0).to_record()

    assert record(7) == record(7) == record(np.int64(7)) != record(-7)
    assert len({str(record(None)["deals"]) for _ in range(4)}) > 1


@every_table
def test_a_copy_of_a_game_or_view_goes_its_own_way(name, players):
    game = zoocafe.new(name, players, seed=1)
    view = game.view(0)
    for clone in (copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert finished(clone, 1).result
        assert (game.move_count, game.view(0)) == (0, view)
    described = view.to_dict()
    finished(game, 1)
    assert view.to_dict() == described == pickle.loads(pickle.dumps(view)).to_dict()


@pytest.mark.parametrize("seat", [-1, 3, 99, None, "0", 1.0, True])
def test_a_seat_that_is_not_at_the_table_is_refused(seat):
    game = zoocafe.new("zoo", players=3, seed=1)
    with pytest.raises(ValueError, match="there is no seat"):
        game.play(seat, game.legal_moves(0)[0])


@Kernel
def _score_of(table, seat):
    return table.scores[seat]


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="for the run with bounds checks on")
@pytest.mark.parametrize("seat", [-1, 4])
def test_bounds_checks_reach_into_a_state(seat):
    with pytest.raises(IndexError):
        _score_of(zoocafe.new("zoo")._table, seat)


def _rerun(chosen, **environment):
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        __file__,
        "-k",
        chosen,
    ]
    run = subprocess.run(command, env=os.environ | environment, capture_output=True, check=False)
    assert run.returncode == 0, run.stdout.decode(errors="replace")
    assert b"skipped" not in run.stdout


@pytest.mark.slow
def test_again_with_bounds_checks_on():
    _rerun("not again", NUMBA_BOUNDSCHECK="1")


def test_again_as_plain_python():
    _rerun("seed_gives or copy_of or (conserved and cafe)", NUMBA_DISABLE_JIT="1")
