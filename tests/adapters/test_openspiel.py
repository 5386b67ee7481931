"""The OpenSpiel games, by OpenSpiel's own tests and algorithms, and by ours."""

import pickle
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from inside import TABLES
from twins import twin_records

import zoocafe
from zoocafe.engine.definition import find_game

pyspiel = pytest.importorskip("pyspiel")
from absl import flags  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts  # noqa: E402

from zoocafe.adapters.openspiel import Bot  # noqa: E402

pytestmark = pytest.mark.slow
every_table = pytest.mark.parametrize(("name", "players"), TABLES)


def load(name, players=4, **options):
    return pyspiel.load_game(f"zoocafe_{name}", {"players": players, **options})


def states(game, seed):
    """One state, played on at random, before each action and at the end."""
    luck, state = random.Random(seed), game.new_initial_state()
    while not state.is_terminal():
        yield state
        state.apply_action(luck.choice(state.legal_actions()))
    yield state


def state_of(record):
    options = dict(record["options"])
    if "skills" in options:
        options["skills"] = "starter" if options["skills"] else "none"
    state = load(record["game"], record["players"], **options).new_initial_state()
    state.apply_action(state.string_to_action(f"first {record['first']}"))
    picks, deals = find_game(record["game"]).notation.cards.picks, iter(record["deals"])
    moves = list(record["moves"])
    while moves:
        if state.is_chance_node():
            for hand in next(deals):
                for card in hand:
                    state.apply_action(picks[card])
        # A record has sealed moves in any order.
        move = next(move for move in moves if int(move[0]) == state.current_player())
        moves.remove(move)
        for action in state.actions_of(move[2:]):
            state.apply_action(action)
    return state


def known_to(state, player):
    strings = state.information_state_string(player), state.observation_string(player)
    legal = [] if state.is_chance_node() else state.legal_actions(player)
    return *strings, state.observation_tensor(player), legal, state.current_player()


def resampled(state, player, seed):
    return state.resample_from_infostate(player, pyspiel.UniformProbabilitySampler(seed, 0, 1))


@every_table
def test_openspiels_own_test(name, players):
    pyspiel.random_sim_test(load(name, players), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_recorded_games_come_out_the_same(name):
    cases = sorted(Path(__file__).parents[1].glob(f"cases/{name}-*.json"))
    records = [zoocafe.load(case).to_record() for case in cases]
    starter = find_game(name).options().to_dict().get("skills")
    records = [r for r in records if r["options"].get("skills") in (starter, {}) and "result" in r]
    assert len(records) > 3
    for record in records:
        state, winners = state_of(record), record["result"]["winners"]
        assert state.to_record()["result"] == record["result"]
        assert state.returns() == [(s in winners) / len(winners) for s in range(record["players"])]


@every_table
def test_nothing_shows_what_a_view_hides(name, players):
    differed = 0
    for seed in range(1 if name == "zoo" else 4):
        for seat, *records in twin_records(name, players, seed, 5 if name == "zoo" else 1):
            one, other = map(state_of, records)
            assert known_to(one, seat) == known_to(other, seat)
            assert resampled(one, seat, seed).history() == resampled(other, seat, seed).history()
            differed += known_to(one, (seat + 1) % players) != known_to(other, (seat + 1) % players)
    assert differed > 20


@every_table
def test_a_resampled_state_is_a_real_one_that_owes_nothing_to_the_hidden_cards(name, players):
    game, changed = load(name, players), 0
    for seed in range(1 if name == "zoo" else 6):
        for state in states(game, seed):
            if state.is_chance_node() and state.move_number() % 9:
                continue
            for player in {max(0, state.current_player()), state.move_number() % players}:
                other = resampled(state, player, state.move_number())
                assert known_to(other, player) == known_to(state, player)
                assert (
                    resampled(other, player, 1).history() == resampled(state, player, 1).history()
                )
                changed += str(other) != str(state)
            replayed = game.new_initial_state()
            for action in other.history():
                replayed.apply_action_with_legality_check(action)
            assert str(replayed) == str(other)
    assert changed > 100


def test_resampling_puts_each_unseen_card_anywhere_alike():
    state = next(s for s in states(load("cafe", 3), 1) if s.is_player_node())
    hands = (resampled(state, 0, seed).to_record()["deals"][0][1] for seed in range(400))
    times = Counter(card for hand in hands for card in hand)
    assert len(times) == 16
    assert all(160 < count < 240 for count in times.values())


def test_a_player_remembers_the_order_of_its_picks_and_nobody_else_sees_them():
    start = next(s for s in states(load("zoo"), 1) if s.is_player_node())
    a, b, c = start.legal_actions()[:3]
    one, other = start.child(a).child(b).child(c), start.child(c).child(b).child(a)
    assert one.information_state_string(0) != other.information_state_string(0)
    assert known_to(one, 1) == known_to(other, 1)
    assert known_to(start.child(a), 1) == known_to(start, 1)


@every_table
def test_openspiels_ismcts_plays_it_against_our_bots(name, players):
    game = load(name, players, **({"rounds": 1} if name == "zoo" else {}))
    luck = np.random.RandomState(1)
    searcher = ismcts.ISMCTSBot(
        game, mcts.RandomRolloutEvaluator(1, luck), 1, 20, random_state=luck
    )
    bots = [searcher, *(Bot(zoocafe.bot("novice", seat)) for seat in range(1, players))]
    state = game.new_initial_state()
    while not state.is_terminal():
        is_chance = state.is_chance_node()
        action = luck.choice(state.legal_actions()) if is_chance else None
        state.apply_action(action if is_chance else bots[state.current_player()].step(state))
    assert zoocafe.load(state.to_record()).result.winners == tuple(np.flatnonzero(state.returns()))


def test_openspiels_learning_environment_steps_it():
    table, steps = rl_environment.Environment(load("cafe")), 0
    now = table.reset()
    while not now.last():
        now = table.step(now.observations["legal_actions"][now.current_player()][:1])
        steps += 1
    assert (steps > 20, sum(now.rewards)) == (True, pytest.approx(1))


def test_an_illegal_action_is_refused_and_changes_nothing():
    for state in states(load("cafe", 3), 1):
        before = str(state), state.history()
        for action in sorted({-2, 0, 5, 63, 64, 70, 999} - set(state.legal_actions())):
            with pytest.raises(zoocafe.IllegalMove, match="is not legal now"):
                state.apply_action(action)
        assert (str(state), state.history()) == before


def test_options_are_parameters():
    *_, end = states(pyspiel.load_game("zoocafe_cafe(players=3,skills=none,capacity=3)"), 1)
    options = end.to_record()["options"]
    assert (end.num_players(), options["skills"], options["capacity"]) == (3, {}, 3)
    with pytest.raises(zoocafe.Problem, match="players must be one of 3, 4"):
        load("zoo", 2)
    with pytest.raises(zoocafe.Problem, match="rounds"):
        load("zoo", rounds=9)


@pytest.mark.parametrize("recalls", [False, True])
def test_a_public_observer_is_a_spectator(recalls):
    game, kinds = load("zoo"), pyspiel.PrivateInfoType
    one = next(s for s in states(game, 1) if s.is_player_node())
    other = resampled(one, 1, 1)
    public = pyspiel.IIGObservationType(True, recalls, kinds.NONE)
    observer = observation.make_observation(game, public)
    assert len({observer.string_from(state, p) for state in (one, other) for p in (0, 2)}) == 1


def test_a_pickled_game_and_state_load_in_a_new_process():
    game = load("zoo", 3, rounds=1)
    state = next(s for s in states(game, 1) if s.move_number() == 60)
    script = "import pickle, sys; print(*pickle.load(sys.stdin.buffer), sep='\\n', end='')"
    told = subprocess.check_output(
        [sys.executable, "-c", script], input=pickle.dumps((game, state))
    )
    assert told.decode().splitlines() == f"{game}\n{state}".splitlines()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["zoocafe_zoo(players=3,rounds=1)", "zoocafe_cafe"])
def test_a_playthrough_is_written_and_replayed(game, tmp_path):
    flags.FLAGS.mark_as_parsed()  # OpenSpiel's `replay` reads a flag of its own command line.
    (path := tmp_path / "game.txt").write_text(
        generate_playthrough.playthrough(game, None, seed=1), "utf-8"
    )
    written, replayed = generate_playthrough.replay(str(path))
    assert written == replayed
    assert "PrivateObservationString(0)" in written


@pytest.mark.parametrize("recalls", [False, True])
def test_a_private_observer_tells_only_one_seats_secrets(recalls):
    game = load("cafe")
    one = next(s for s in states(game, 1) if s.move_number() == 50)
    other = resampled(one, 1, 1)
    private = pyspiel.IIGObservationType(False, recalls, pyspiel.PrivateInfoType.SINGLE_PLAYER)
    told = observation.make_observation(game, private).string_from
    assert told(one, 1) == told(other, 1)
    assert told(one, 2) != told(other, 2)
