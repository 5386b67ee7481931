"""A report's faults, the changes that it tries against them, and its sweeps."""

import html
import re
from dataclasses import replace

import pytest

from zoocafe.engine.definition import find_game
from zoocafe.formats.links import open_link
from zoocafe.games.cafe.rules.options import SKILL_TABLES
from zoocafe.lab.changes import suggestions
from zoocafe.lab.changes.effects import Effect, Yardstick, faults_among
from zoocafe.lab.changes.trials import Trials
from zoocafe.lab.jobs import Job
from zoocafe.lab.report.page import render
from zoocafe.lab.report.page.wording import Wording
from zoocafe.lab.request import Request, arms_of, swept_option
from zoocafe.lab.run import measure, run_lab
from zoocafe.lab.statistics.significance import Verdict
from zoocafe.lab.study import Check, Figure, Tone, study_of
from zoocafe.text.messages import Problem, message

CAFE, ZOO = find_game("cafe"), find_game("zoo")
TUNED = CAFE.options.read({"skills": "tuned"})


@pytest.fixture(scope="module")
def report():
    return run_lab(Request(CAFE, 4, TUNED, games=160))


def text_of(page):
    return html.unescape(re.sub(r"<style.*?</style>|<[^>]+>", " ", page, flags=re.DOTALL))


def figure(value, error=0.005):
    return Figure(value, value - 2 * error, value + 2 * error, error, 1000)


def test_the_drafts_worst_fault_comes_first_and_its_suggestion_holds_on_fresh_deals(report):
    faults = report.to_dict()["faults"]
    assert faults[0]["measure"] == "free_wins"
    assert "no_points" in [fault["measure"] for fault in faults]
    for fault in faults:
        for suggestion in fault["suggestions"]:
            assert fault["measure"] in [effect["measure"] for effect in suggestion["mends"]]
    rules = CAFE.options.read(faults[0]["suggestions"][0]["options"])
    fresh = measure(CAFE, 4, rules, deals=300, seed=7, only=())["free_wins"]
    assert fresh.high < report.main.figures["free_wins"].low


def test_each_button_carries_the_very_rules_that_were_tried(report):
    codes = re.findall(r'href="/#/workshop/cafe/(\w+)"', render(report, "ja", viewer="/"))
    tried = [each.options for fault in report.faults for each in report.suggestions(fault)]
    assert [open_link(code).options for code in codes] == tried != []


def advice_from(report, deals, monkeypatch, changes):
    """With novices, and these changes alone. Also gives the jobs that were played."""
    monkeypatch.setattr(suggestions, "_candidates", lambda *_: changes)
    request, jobs = replace(report.request, bots=["novice"]), {}

    def play(stage, job: Job):
        jobs[stage] = job
        return replace(job, run_size=job.deals).work(0)

    trials = Trials(request, arms_of(request)[0], deals, play)
    return suggestions.advise(request, report.faults[:1], report.yardstick, trials), jobs


def test_a_lucky_first_try_is_not_suggested(report, monkeypatch):
    """A quarrel's cost does nothing where nobody quarrels."""
    monkeypatch.setattr(suggestions, "_promise", lambda *_: {"free_wins": 1.0})
    advice, jobs = advice_from(report, 200, monkeypatch, [{"quarrel_points": 9}])
    assert advice.by_fault == {"free_wins": []}
    assert jobs["screening"].seed != jobs["confirming"].seed == report.request.seed


def test_a_cost_is_a_change_for_the_worse_and_not_just_any_change():
    checks = [
        Check("too-strong", "seat 0", "seat.0", 0.28, True),
        Check("seldom-kept", "cat", "kept.cat", 0.05, False),
    ]
    was = {"seat.0": 0.25, "kept.cat": 0.8, "strength": 0.6, "no_points": 0.3, "ties": 0.02}
    now = {"seat.0": 0.31, "kept.cat": 0.5, "strength": 0.5, "no_points": 0.1, "ties": 0.025}
    gaps = {key: now[key] - was[key] for key in was}
    sides = ({key: figure(value) for key, value in each.items()} for each in (was, now, gaps))
    effects = Yardstick(study_of(CAFE), checks).effects(*sides)
    found = {effect.key: effect.gain > 0 for effect in effects}
    assert found == {"seat.0": False, "strength": False, "no_points": True}


@pytest.mark.parametrize(
    ("was", "now", "said"),
    [(0.3, 0.15, "mended"), (0.3, 0.195, "eased"), (0.1, 0.205, None), (0.1, 0.3, "broken")],
)
def test_a_limit_is_crossed_only_when_the_whole_interval_is(report, was, now, said):
    effect = Effect("no_points", figure(was), figure(now), figure(now - was), was - now)
    assert Wording(report, "en").outlook(effect) == said


def test_flags_on_one_family_are_one_fault():
    def flag(key, value, limit):
        return Verdict(Check("too-strong", key, key, limit, True), figure(value), Tone.FLAG)

    flags = [flag("seat.0", 0.29, 0.28), flag("ties", 0.12, 0.1), flag("seat.2", 0.4, 0.28)]
    faults = faults_among(flags, study_of(CAFE))
    assert [[f.check.key for f in fault.flags] for fault in faults] == [
        ["seat.2", "seat.0"],
        ["ties"],
    ]


@pytest.mark.slow
def test_an_absurd_skill_is_toned_down():
    skills = SKILL_TABLES["tuned"] | {"rabbit": {"effect": "add", "target": "all", "points": 20}}
    found = run_lab(Request(CAFE, 4, CAFE.options.read({"skills": skills}), games=200)).to_dict()
    assert len(found["faults"]) == 3
    assert found["faults"][0]["measure"] == "adds.rabbit"
    assert found["faults"][0]["suggestions"][0]["options"]["skills"]["rabbit"]["points"] < 5


def test_every_figure_has_a_unit_and_points_are_only_ever_the_score(report):
    for language in ("en", "ja"):
        page = render(report, language)
        numbers = re.findall(r'class="number"><b>(.*?)</b>', page)
        assert len(numbers) > 100
        assert not [each for each in numbers if re.fullmatch(r"[+−\d.]+( ?pt)?", each)]
    pointed = re.findall(
        r'<th scope="row">([^<]*)</th>\s*<td><span[^>]*><b>[^<]* points', render(report, "en")
    )
    assert pointed
    assert all(re.search("(?i)score|margin", label) for label in pointed)


def test_a_comparison_names_its_sides_and_lists_the_rules_that_differ():
    ours = CAFE.options.read({"skills": "tuned", "free_capacity": 1})
    names = (message("lab.side.file", name="<mine>.toml"), None)
    request = Request(CAFE, 4, ours, TUNED, 200, bots=["novice"], suggest=False, names=names)
    found = run_lab(request)
    assert found.to_dict()["changed"] == ["free_capacity"]
    assert "free_wins" in [effect.key for effect in found.effects if effect.gain > 0]
    said = " ".join(text_of(render(found, "en")).split())
    assert "“<mine>.toml” against “Standard rules”" in said
    assert "Room in the Free Café: No limit → 1 animal" in said


def test_a_sweep_plays_every_value_in_order():
    request = Request(CAFE, 3, TUNED, games=60, bots=["novice"], suggest=False)
    found = run_lab(replace(request, sweep="Free-Capacity"))
    values = found.to_dict()["sweep"]["values"]
    assert [each["value"] for each in values] == [*range(13), "unlimited"]
    wins = [each["figures"]["free_wins"]["value"] for each in values]
    assert wins[0] < wins[3] < wins[-1] == round(found.main.figures["free_wins"].value, 6)
    assert render(found, "ja").count('<circle class="current"') == len(found.study.headlines)


@pytest.mark.parametrize(
    ("name", "cause"),
    [("capasity", "mean “capacity”"), ("skills", "can be swept"), ("quarrel_points", "nothing")],
)
def test_what_cannot_be_swept_is_refused_with_the_cause(name, cause):
    with pytest.raises(Problem, match=cause):
        swept_option(Request(CAFE, 4, TUNED, sweep=name))


@pytest.mark.slow
def test_zoo_stock_is_swept_by_its_own_options():
    rules = ZOO.options.read({"rounds": 1})
    found = run_lab(Request(ZOO, 4, rules, games=60, sweep="lock"))
    assert list(found.sweep.trials) == [True, False]
    locks = "Allowed", "Left out"
    assert all(word in text_of(render(found, "en").partition('id="sweep"')[2]) for word in locks)
