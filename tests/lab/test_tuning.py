"""The search, against a judge that knows the right answer and plays no games."""

import json
import random
import subprocess
import sys
from dataclasses import dataclass, field

import pytest

from zoocafe.engine.definition import find_game
from zoocafe.games.cafe.rules.cards import ANIMALS
from zoocafe.games.cafe.tools.tuning import burden
from zoocafe.lab.tuning import aims
from zoocafe.lab.tuning.journal import SearchPlan
from zoocafe.lab.tuning.space import Space
from zoocafe.text.messages import Problem

CAFE = find_game("cafe")
PLAN = SearchPlan(
    game="cafe",
    players=[4],
    rules=CAFE.options().to_dict(),
    vary=["capacity", "skills"],
    games=1000,
    steps=1,
    seed=0,
    aims=["seats", "animals"],
)
SOUND = {"seat.0": 0.25, "kept.cat": 0.4, "keeping.cat": 0.1, "refusals": 0.3, "refusing": 0.1}
SOUND |= {"accepting": 0.1, "habit.never-refuse": 0.1, "strength": 0.7}
SOUND |= {"free_wins": 0.5, "no_points": 0.1, "margin_share": 0.25}
USUAL = aims.Aims(CAFE, list(aims.usual_aims(CAFE, 4)))


@dataclass
class Oracle:
    """Seats are fair only at a capacity of 3, and an animal is kept only if it adds points."""

    indifferent: bool = False
    stop_at: int = -1
    asked: list = field(default_factory=list)

    def __call__(self, players, options, deals, seed, steps):
        if len(self.asked) == self.stop_at:
            raise KeyboardInterrupt
        self.asked.append((seed, steps))
        values = {"seat.0": 0.25 if options.capacity == 3 else 0.32}
        for animal in ANIMALS:
            adds = any(step.points for step in options.skills.steps_of(animal))
            values[f"kept.{animal}"] = 0.3 if adds else 0.05
        if self.indifferent:
            values = {"seat.0": 0.31, "kept.cat": 0.1}
        rng = random.Random(f"{seed} {options}")
        return {key: rng.gauss(value, 0.4 / deals**0.5) for key, value in values.items()}


def tuned(folder, judge, trials, rounds=4, seconds=1e9, plan=PLAN):
    from zoocafe.lab.tuning.tuner import Budget, Tuner
    from zoocafe.lab.tuning.verdict import standings

    tuner = Tuner(plan, folder, judge)
    return standings(
        tuner.run(Budget(seconds, trials, rounds), lambda *_: None), tuner.space, tuner.aims
    )


@pytest.mark.parametrize(
    ("fault", "aim"),
    [
        ({"seat.0": 0.4}, "seats"),
        ({"kept.owl": 0.0}, "animals"),
        ({"kept.owl": 1.0}, "animals"),
        ({"keeping.cat": -0.01}, "animals"),
        ({"refusals": 0.01}, "answers"),
        ({"habit.bid-everything": 0.0}, "habits"),
        ({"strength": 0.25}, "skill"),
        ({"free_wins": 0.8}, "prize"),
        ({"free_wins": 0.05}, "prize"),
        ({"no_points": 0.4}, "scoring"),
    ],
)
def test_a_fault_at_one_size_of_table_costs_its_own_aim_half_or_more(fault, aim):
    scores = USUAL.scores({4: SOUND | fault, 3: {"kept.cat": 0.5}})
    assert scores.pop(aim) <= 50
    assert list(scores.values()) == [100] * 6


def test_rules_that_do_away_with_an_aims_figures_gain_nothing_by_it():
    no_bids = {key: value for key, value in SOUND.items() if not key.endswith(".cat")}
    assert USUAL.scores({4: no_bids})["animals"] == 0


def test_stated_goals_apply_at_their_own_size_and_need_only_their_own_experiments():
    typed = ["Free wins = ３０〜５５%", "no_points=:20", "strength@3=90:"]
    stated = aims.Aims(CAFE, (), [aims.read_range(text, CAFE) for text in typed])
    assert stated.scores({4: SOUND}) == {"free_wins": 100, "no_points": 100}
    assert stated.scores({3: SOUND | {"no_points": 0.3}}) == pytest.approx(
        {"free_wins": 100, "no_points": 50, "strength": 0}
    )
    assert (stated.experiments(4), stated.experiments(3)) == (set(), {"strength"})
    assert USUAL.experiments(4) == {"strength", "habits", "study"}


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("free_wins", "such as"),
        ("free_wins=55:30", "lowest first"),
        ("free_wins=30:101", "per cent"),
        ("free_win=30:55", "“free_wins”"),
        ("score=10:20", "no figure in per cent"),
        ("seat@5=10:30", "5"),
    ],
)
def test_a_bad_goal_is_refused(typed, complaint):
    with pytest.raises(Problem, match=complaint):
        aims.read_range(typed, CAFE)


def test_a_proposal_changes_no_more_options_than_allowed_and_none_that_does_nothing():
    space, rng = Space(CAFE, CAFE.options(), list(CAFE.options.model_fields), 3), random.Random(0)
    seen = set()
    for _ in range(100):
        point = {path: rng.randrange(len(values)) for path, values in space.choices.items()}
        options = space.trimmed(space.options_at(point), rng)
        changed = {name for name, value in options if value != getattr(space.start, name)}
        assert len(changed - {"skills"}) <= 3
        assert "quarrel_points" not in changed or options.quarrels
        seen |= changed
    assert seen == CAFE.options.model_fields.keys()


def test_fussy_or_repetitive_tables_are_harder_to_remember():
    def of(*targets):
        skills = ({"effect": "add", "target": target, "points": 2} for target in targets)
        return burden(CAFE.options.read({"skills": dict(zip(ANIMALS, skills, strict=False))}))

    assert 0 == of() < of("low", "high") < of("low", "matching") < of("low", "low") < 1


@pytest.mark.parametrize("name", ["cafe", "zoo"])
def test_the_space_holds_the_default_rules_and_only_valid_others(name):
    game, rng = find_game(name), random.Random(0)
    space = Space(game, game.options(), list(game.options.model_fields))
    assert {path.split(".")[0] for path in space.choices} == game.options.model_fields.keys()
    assert space.options_at(space.point_of(space.start)) == space.start
    for _ in range(30):
        point = {path: rng.randrange(len(values)) for path, values in space.choices.items()}
        assert space.point_of(space.options_at(point)) == point


@pytest.mark.slow
def test_it_finds_planted_rules_and_confirms_them_on_fresh_deals(tmp_path):
    judge = Oracle()
    _, best, *_ = tuned(tmp_path, judge, 80)
    assert (best.options.capacity, best.options.end_hand, best.verdict) == (3, 2, "better")
    assert all(getattr(best.options.skills, animal).effect == "add" for animal in ANIMALS)
    searched, confirmed = ({seed for seed, steps in judge.asked if steps == n} for n in (0, 1))
    assert (len(searched), len(confirmed), searched & confirmed) == (80 + 1, 4, set())


@pytest.mark.slow
def test_luck_is_rarely_called_an_improvement(tmp_path):
    plans = [PLAN.model_copy(update={"seed": seed}) for seed in range(40)]
    runs = [tuned(tmp_path / str(p.seed), Oracle(indifferent=True), 6, plan=p) for p in plans]
    assert sum(any(each.verdict == "better" for each in run) for run in runs) <= 3


@pytest.mark.slow
def test_an_interruption_in_any_stage_changes_nothing(tmp_path):
    whole = Oracle()
    expected = tuned(tmp_path / "whole", whole, 24)
    pieces = [Oracle(stop_at=22), Oracle(stop_at=3), Oracle(stop_at=7)]
    for judge in pieces:
        with pytest.raises(KeyboardInterrupt):
            tuned(tmp_path / "cut", judge, 24)
    pieces.append(Oracle())
    assert tuned(tmp_path / "cut", pieces[-1], 24) == expected
    assert [each for judge in pieces for each in judge.asked] == whole.asked


@pytest.mark.slow
def test_the_budget_is_kept_and_can_be_raised(tmp_path, monkeypatch):
    from zoocafe.lab.tuning import tuner

    judge = Oracle()
    monkeypatch.setattr(tuner.time, "monotonic", lambda: float(len(judge.asked)))
    for seconds in (40, 60):
        tuned(tmp_path, judge, 1000, 100, seconds)
        assert seconds - 4 < len(judge.asked) <= seconds
        assert len(json.loads((tmp_path / "tune.json").read_text())["trials"]) == seconds // 2


@pytest.mark.slow
def test_another_searchs_folder_is_left_alone(tmp_path):
    tuned(tmp_path, Oracle(), 4)
    before = (tmp_path / "tune.json").read_bytes()
    with pytest.raises(Problem, match="--seed"):
        tuned(tmp_path, Oracle(), 4, plan=PLAN.model_copy(update={"seed": 1}))
    assert (tmp_path / "tune.json").read_bytes() == before


def test_a_games_own_figure_is_a_goal_before_anything_has_loaded_its_study():
    program = (
        "from zoocafe.games.cafe import GAME; from zoocafe.lab.tuning.aims import read_range;"
        "print(read_range('free_wins=30:55', GAME).family)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "free_wins\n"
