"""The AEC environments, by PettingZoo's own tests and by ours."""

import copy
import pickle
from functools import partial

import numpy as np
import pytest
from inside import TABLES
from pettingzoo.test import api_test, render_test, seed_test
from twins import twin_records

import zoocafe
from zoocafe.adapters.pettingzoo import env
from zoocafe.adapters.picking import PickedGame

every_table = pytest.mark.parametrize(("name", "players"), TABLES)


def started(*arguments, seed=1, **more):
    table = env(*arguments, **more)
    table.reset(seed=seed)
    return table


def play(table, move):
    for action in table.actions_of(move):
        assert table.last()[0]["action_mask"][action]
        table.step(action)


def seen_by(table, seat):
    return {key: array.tolist() for key, array in table.observe(f"player_{seat}").items()}


@every_table
# It says so of any observation with a mask, and of a finished agent's mask.
@pytest.mark.filterwarnings(
    "ignore:.*(space for each agent probably|mask numpy array is all zeros)"
)
@pytest.mark.filterwarnings("error")
def test_pettingzoos_own_tests(name, players):
    api_test(env(name, players), num_cycles=1000)
    seed_test(partial(env, name, players))


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_pettingzoos_test_of_rendering(name):
    render_test(partial(env, name))


@every_table
def test_it_is_the_librarys_game_and_rewards_the_winners(name, players):
    table, game = started(name, players, seed=5), zoocafe.new(name, players, seed=5)
    bot, ends = zoocafe.bot("novice", 1), {}
    for agent in table.agent_iter():
        _, reward, terminated, _, info = table.last()
        if terminated:
            ends[agent] = reward, info["score"]
            table.step(None)
            continue
        seat = game.to_move[0]
        assert (agent, reward, table.view(agent)) == (f"player_{seat}", 0, game.view(seat))
        game.play(seat, move := bot.choose(game.view(seat)))
        play(table, move)
    assert table.to_record() == game.to_record()
    scores, winners = game.result
    assert ends == {
        f"player_{s}": ((s in winners) / len(winners), scores[s]) for s in range(players)
    }


@every_table
def test_the_masks_lead_to_exactly_the_legal_moves(name, players):
    def moves_from(game):
        for pick in game.legal_picks():
            (after := copy.copy(game)).pick(pick)
            yield from (
                after.moves()[-1:] if after.move_count > game.move_count else moves_from(after)
            )

    table = started(name, players, options={"discards": 2} if name == "zoo" else None)
    bot = zoocafe.bot("novice", 2)
    while (game := table.unwrapped._game).to_move and game.move_count < 40:
        seat = game.to_move[0]
        assert np.flatnonzero(table.last()[0]["action_mask"]).tolist() == game.legal_picks()
        assert set(moves_from(game)) == {(seat, move) for move in game.legal_moves(seat)}
        play(table, bot.choose(game.view(seat)))


@every_table
def test_observations_show_nothing_that_a_view_hides(name, players):
    def showing(record):
        table = started(name, players, options=record["options"])
        table.unwrapped._game = PickedGame.dealt_like(zoocafe.load(record))
        for move in record["moves"]:
            for action in table.actions_of(move[2:]):
                table.unwrapped._game.pick(action)
        return [seen_by(table, seat) for seat in range(players)]

    differed = 0
    for seed in range(1 if name == "zoo" else 4):
        for seat, *records in twin_records(name, players, seed, 5 if name == "zoo" else 1):
            one, other = map(showing, records)
            assert one[seat] == other[seat]
            differed += one != other
    assert differed > 20


def test_only_its_seat_sees_a_half_made_move():
    table = started("zoo")
    before = [seen_by(table, seat) for seat in range(4)]
    table.step(before[0]["action_mask"].index(1))
    assert [seen_by(table, seat) == before[seat] for seat in range(4)] == [False, True, True, True]
    assert [any(seen["action_mask"]) for seen in before] == [True, False, False, False]


@every_table
def test_a_waiting_or_finished_agent_still_sees_its_hand(name, players):
    table, bot = started(name, players), zoocafe.bot("random", 1)
    while True:
        for agent in table.possible_agents:
            seen = table.observe(agent)["observation"].view(table.layout)
            hand = table.view(agent).me.hand
            assert seen["whole"]["held"].sum() == hand.bit_count()
        if table.last()[2]:
            break
        play(table, bot.choose(table.view(table.agent_selection)))


@pytest.mark.parametrize("action", [None, -1, 63, 96, 2**70, 1.0, "1", np.array([1, 2])], ids=repr)
def test_an_illegal_action_is_refused_and_changes_nothing(action):
    table = started("zoo")
    before = seen_by(table, 0)
    with pytest.raises(zoocafe.IllegalMove, match="is not legal now"):
        table.step(action)
    assert (table.agent_selection, seen_by(table, 0)) == ("player_0", before)


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"game": "zo"}, "did you mean “zoo”"),
        ({"game": "zoo", "players": 5}, "players must be one of 3, 4"),
        ({"game": "zoo", "options": {"rounds": 9}}, "rounds"),
        ({"game": "zoo", "render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_a_bad_argument_is_refused(given, why):
    with pytest.raises(zoocafe.Problem, match=why):
        env(**given)


def test_one_seed_fixes_every_later_reset():
    def deals(seed):
        table = started("cafe", seed=seed)
        return [str(table.reset() or table.to_record()["deals"]) for _ in range(3)]

    assert deals(0) == deals(0)
    assert len({*deals(0), *deals(1), *deals(None), *deals(None)}) == 12


def test_a_pickled_environment_goes_its_own_way():
    table = started("zoo").unwrapped
    table.step(seen_by(table, 0)["action_mask"].index(1))
    before, other = seen_by(table, 0), pickle.loads(pickle.dumps(table))
    assert seen_by(other, 0) == before
    other.step(before["action_mask"].index(1))
    assert seen_by(table, 0) == before != seen_by(other, 0)


def test_rendering_shows_the_table_and_no_hand(capsys):
    shown, told = (started("cafe", 3, render_mode=mode) for mode in ("ansi", "human"))
    assert shown.render() == started("cafe", 3, render_mode="ansi", seed=4).render()
    for seat in range(3):
        for table in (shown, told):
            play(table, table.view(f"player_{seat}").legal_moves()[0])
    printed = capsys.readouterr().out
    assert printed.endswith(shown.render())
    assert "player_2 opened" in printed


def test_a_view_is_given_for_a_name_or_a_seat():
    table = started("zoo")
    assert table.view("player_1") == table.view(1) == table.view(np.int64(1)) != table.view(0)
    assert table.view(None).seat is None
    for wrong, why in (("player_9", "player_0, player_1"), (4, "0 to 3")):
        with pytest.raises(zoocafe.Problem, match=why):
            table.view(wrong)


def test_in_a_notebook_ansi_is_returned_and_not_drawn(monkeypatch):
    table = started("cafe", render_mode="ansi")
    outside = table.render()
    monkeypatch.setattr("rich.console._is_jupyter", lambda: True)
    assert table.render() == outside != ""


def test_copies_made_before_any_reset_deal_different_games():
    first = env("cafe")
    second = pickle.loads(pickle.dumps(first))
    for table in (first, second):
        table.reset()
    assert first.to_record() != second.to_record()
    third = copy.copy(first)
    for table in (first, third):
        table.reset()
    assert first.to_record() == third.to_record()
