"""A replay differs from its game by the one change, and transcripts say what the rules did."""

import json
from pathlib import Path

import numpy as np
import pytest

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.formats.records import from_record
from zoocafe.lab.experiments import counterfactuals, custom_bots
from zoocafe.lab.experiments.measures import watch
from zoocafe.lab.experiments.plans import Arm, Bench, _exchanged
from zoocafe.lab.players import Player
from zoocafe.lab.study import study_of
from zoocafe.lab.transcripts import sizes

CASES = Path(__file__).parents[1] / "cases"
GAMES = ["cafe", pytest.param("zoo", marks=pytest.mark.slow)]
DEALS = range(5, 35)


def bench(name, players=4, bot="learned", **options):
    game = find_game(name)
    rules = game.options.read(options)
    bots = [Player.named(level, game, players, rules) for level in (bot, "random")]
    return Bench(game, players, Arm("main", rules, *bots), 1, DEALS)


def habits(played):
    return list(played._study.habits(played._arm.options))


@pytest.mark.parametrize("name", GAMES)
def test_copying_the_first_game_saves_only_time(name):
    played = bench(name)
    for habit in habits(played):
        plan = played._with_habit(habit)
        thought, copied = played._play(plan), played._play(plan._replace(script=played._script))
        assert thought.scores.tolist() == copied.scores.tolist(), habit.name
        assert thought.scores.tolist() != played.games.scores.tolist(), habit.name


@pytest.mark.parametrize("name", GAMES)
def test_a_move_swapped_for_itself_changes_nothing(name):
    played = bench(name)
    made, _ = played.games.one_each(played.games.moves, np.random.default_rng(0))
    plan = played._plan._replace(changes=np.stack([made.at, made.move], 1))
    assert played._play(plan).scores.tolist() == played.games.scores.tolist()


@pytest.mark.parametrize("name", GAMES)
def test_python_replays_as_compiled_code_does(name):
    played = bench(name, bot="novice")
    game, arm = played._game, played._arm
    for habit in habits(played):
        plan = played._with_habit(habit)._replace(script=played._script).only(np.arange(4))
        games = [custom_bots._played(game, arm.options, [arm.player], plan, n) for n in range(4)]
        assert [list(g.result.scores) for g in games] == played._play(plan).scores.tolist()


def test_each_habit_binds_one_seat_and_no_other():
    played = bench("cafe")
    for habit in habits(played):
        games = played._play(played._with_habit(habit), watched=True)
        broken = {True: 0, False: 0}
        for index in range(len(games)):
            game = counterfactuals.game_in(games, index, played._arm.options)
            events = game.view(None).events()
            free = next(event["cafe"] for event in events if event["type"] == "free_cafe")
            hands = games.moves.hand[games.moves.game == index]
            for (seat, move), hand in zip(game.moves(), hands, strict=True):
                verb, *cards = move.split()
                broken[bool(seat == played._subject[index])] += {
                    "never-refuse": verb == "refuse",
                    "always-refuse": verb == "accept",
                    "bid-everything": verb == "bid" and len(cards) < sizes(hand),
                    "bid-nothing": verb == "bid" and bool(cards),
                    "ignore-free-cafe": verb == "bid" and free in move,
                }[habit.name]
        assert broken[True] == 0 < broken[False], habit.name


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("players", [3, 4])
def test_standings_end_at_the_scores(name, players):
    games = bench(name, players, "random").games
    standings = study_of(games.definition).standings(games)
    assert standings[np.arange(len(games)), games.lengths - 1].tolist() == games.scores.tolist()
    assert not standings[:, 0].any()


def test_exchanges_keep_every_card_and_every_hand_size():
    hands = bench("cafe", bot="novice")._plan.hands
    after = _exchanged(hands, 3, np.random.default_rng(0))
    assert (after.sum(2) == hands.sum(2)).all()
    assert (sizes(after) == sizes(hands)).all()
    assert sizes(after & ~hands).sum(2).max() == 6


@pytest.mark.parametrize(
    ("case", "measure"),
    [
        ("cafe-every-cafe-is-full", "ruling.C6"),
        ("cafe-full-cafe-cannot-accept", "ruling.C4"),
        ("cafe-no-partner-passes", "ruling.C5"),
        ("cafe-opening-clash", "ruling.C8"),
        pytest.param("zoo-extra-round", "ruling.Z9", marks=pytest.mark.slow),
        pytest.param("zoo-lock-instead-of-following", "ruling.Z2", marks=pytest.mark.slow),
        pytest.param("zoo-locked-species-goes-extinct", "ruling.Z6", marks=pytest.mark.slow),
        pytest.param("zoo-tie-for-next-lead", "ruling.Z8", marks=pytest.mark.slow),
    ],
)
def test_a_record_shows_the_ruling_that_it_is_named_for(case, measure):
    record = json.loads((CASES / f"{case}.json").read_text("utf-8"))
    games = counterfactuals.transcribe([from_record(record)])
    assert games.scores.tolist() == [record["result"]["scores"]]
    assert watch(games)[measure].found.tolist() == [1]


def test_the_cafes_counts_agree_with_a_reading_of_each_game():
    played = bench("cafe", 3, "novice")
    tallies = watch(played.games)
    for index in range(len(DEALS)):
        game = counterfactuals.game_in(played.games, index, played._arm.options)
        moves, handed, low = game.moves(), {}, []
        for place, (seat, move) in enumerate(moves):
            if move.startswith("reply"):
                active, offer = moves[place - 1]
                handed = {seat: int(offer[-1]), active: int(move[-1])}
            elif move in ("accept", "refuse") and handed[seat] <= 3:
                low.append(move == "accept")
        assert [part[index] for part in tallies["low_accepted"]] == [sum(low), len(low)]
        assert tallies["trades"].found[index] == sum(m.startswith("offer") for _, m in moves)
        first = game.to_record()["first"]
        assert (tallies["seat.1"].found[index] > 0) == ((first + 1) % 3 in game.result.winners)


@pytest.mark.slow
def test_zoo_stocks_lock_rulings_agree_with_a_reading_of_each_game():
    played = bench("zoo", bot="random", rounds=3)
    counted = study_of(played._game).rulings(played.games)
    for index in range(len(DEALS)):
        whole = counterfactuals.game_in(played.games, index, played._arm.options)
        game, instead = zoocafe.load(whole.to_record() | {"moves": [], "result": None}), 0
        for seat, move in whole.moves():
            instead += (
                move.startswith("lock") and game._secrets[seat].hand & game._table.trick.led > 0
            )
            game.play(seat, move)
        columns, locked, passed = {}, {}, 0
        for event in whole.view(None).events():
            kind, seat = event["type"], event.get("seat")
            if kind == "round_started":
                columns, locked = {seat: [] for seat in range(4)}, {}
            elif kind == "locked":
                locked[seat] = event["species"]
            elif kind == "column_opened":
                columns[seat].append(event["species"])
            elif kind == "column_moved":
                passed += columns[seat][0] == locked.get(seat)
                columns[seat].remove(event["species"])
        assert (counted["Z2"][index], counted["Z5"][index]) == (instead, passed)
    assert counted["Z2"].any()
    assert counted["Z5"].any()
