"""Hints and reviews: what they go by, and when they find fault."""

import json

import pytest
from inside import TABLES, finished, positions, twin

import zoocafe
from zoocafe.bots.appraisal import Appraisal
from zoocafe.coach import grading
from zoocafe.coach.advice import hint
from zoocafe.coach.grading import FAULTS, Grade
from zoocafe.coach.levels import LEVELS, read_level
from zoocafe.coach.retry import rewound
from zoocafe.coach.review import choices_of, review

SHORT = {"zoo": {"rounds": 1}, "cafe": {}}


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_twins_get_the_same_hint_in_every_phase(name, players):
    differed = set()
    for seed in range(1 if name == "zoo" else 4):
        for game in positions(zoocafe.new(name, players, seed, SHORT[name]), seed):
            for seat in game.to_move[:1]:
                other = twin(game, seat, seed)
                given = hint(game.view(seat), 1)
                assert hint(other.view(seat), 1) == given
                assert {advice.move for advice in given.moves} <= set(game.legal_moves(seat))
                if other.to_record()["deals"] != game.to_record()["deals"]:
                    differed.add(game.view(seat).to_dict()["phase"])
    assert differed == {phase.name.lower() for phase in game.definition.phases} - {"deal", "over"}


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_twins_get_the_same_review_however_the_other_cards_lay(name, players):
    games = positions(zoocafe.new(name, players, 5, SHORT[name]), 5)
    game = next(game for game in games if game.move_count == 20)
    other = twin(game, 0, 1)
    assert other.view(1) != game.view(1)
    reviewed = review(game, 0, playouts=2_000)
    assert len(reviewed.decisions) > 1
    assert json.dumps(review(other, 0, playouts=2_000).to_dict()) == json.dumps(reviewed.to_dict())


def test_a_hint_is_a_few_moves_with_the_best_first():
    view = zoocafe.new("zoo", seed=1).view(0)
    chances = [advice.chance for advice in hint(view, 100).moves]
    assert len(chances) == 3
    assert 1 > chances[0] >= chances[1] >= chances[2] > 0
    with pytest.raises(ValueError, match="no move to make"):
        hint(zoocafe.new("zoo", seed=1).view(None))


def test_a_win_thrown_away_is_the_costliest_decision(thrown_away):
    told = []
    reviewed = review(zoocafe.load(thrown_away.record), thrown_away.seat, told.append, 2_000)
    worst = reviewed.costliest[0]
    assert (worst.number, worst.grade) == (thrown_away.number, Grade.BLUNDER)
    assert (worst.best.move, worst.best.chance) == (thrown_away.winning_move, 1)
    assert worst.played.chance == reviewed.outcome == 0
    assert told == sorted(told)
    assert told[-1] == 1


def judged(monkeypatch, gaps, noise=0.0, probability=0.01):
    """A Café's decisions by phase, where each first and second look finds the gap given."""
    game = finished(zoocafe.new("cafe", 3, seed=2), 2)
    seen = set()

    def appraise(view, *, seed, playouts, also):
        played, gap = also[0], gaps[view in seen]
        seen.add(view)
        rivals = [Appraisal(move, 0.5, 0, 0.5) for move in view.legal_moves() if move != played]
        return [*rivals[:3], Appraisal(played, 0.5 - gap, noise, probability)]

    monkeypatch.setattr(grading, "appraise", appraise)
    phases = [choice.view.to_dict()["phase"] for choice in choices_of(game, 0)]
    grades = (decision.grade for decision in review(game, 0).decisions)
    return {pair for pair in zip(phases, grades, strict=True) if pair[1] != Grade.FORCED}


@pytest.mark.parametrize(
    ("gaps", "noise", "grade"),
    [
        ((0.2, 0.2), 0.01, Grade.BLUNDER),
        ((0.2, 0.07), 0.01, Grade.MISTAKE),
        ((0.025, 0.04), 0.01, Grade.INACCURACY),
        ((0.2, 0.0), 0.01, Grade.BEST),  # The first look was unlucky.
        ((0.025, 0.025), 0.0, Grade.FINE),  # Real, but too small to matter.
        ((0.2, 0.2), 0.1, Grade.FINE),  # Two standard errors, among a dozen comparisons.
    ],
)
def test_a_fault_must_stand_out_from_the_noise_of_a_second_look(monkeypatch, gaps, noise, grade):
    assert {found for _, found in judged(monkeypatch, gaps, noise)} == {grade}


def test_a_move_that_good_play_mixes_in_is_spared_only_in_a_sealed_step(monkeypatch):
    grades = judged(monkeypatch, (0.2, 0.2), probability=0.2)
    assert {phase for phase, grade in grades if grade not in FAULTS} == {"open", "answer", "bid"}
    assert {phase for phase, grade in grades if grade in FAULTS} >= {"offer", "reply"}


def test_going_back_keeps_the_cards_and_deals_any_round_that_the_record_lacks():
    options = {"rounds": 1, "tiebreak": "extra-round"}
    record = finished(zoocafe.new("zoo", 3, 2, options), 2).to_record()
    del record["deals"][1]
    game, seat = rewound(zoocafe.load(record | {"names": ["a", "b", "c"]}), 10)
    again = game.to_record()
    assert (again["moves"], again["deals"][0]) == (record["moves"][:9], record["deals"][0])
    assert game.to_move == (seat,) == (int(record["moves"][9][0]),)
    assert len(again["deals"]) == 2
    assert "names" not in again


@pytest.mark.parametrize("typed", ["3", "３", " Advanced", "上級", "learned"])
def test_ways_to_name_a_level(typed):
    assert read_level(typed) == LEVELS[2] == "learned"
