"""The lab finds faults that were planted, and seldom cries wolf."""

from dataclasses import replace

import numpy as np
import pytest

from zoocafe.engine.definition import find_game
from zoocafe.games.cafe.rules.cards import of_number
from zoocafe.games.cafe.rules.options import SKILL_TABLES
from zoocafe.lab.experiments import counterfactuals
from zoocafe.lab.jobs import Job
from zoocafe.lab.report.content import Report
from zoocafe.lab.report.page import render
from zoocafe.lab.request import AGAINST, MAIN, Request, arms_of
from zoocafe.lab.run import measure, run_lab

CAFE = find_game("cafe")
ABSURD = {"effect": "add", "target": "all", "points": 20}


def report(games=300, against=None, bots=(), **options):
    other = None if against is None else CAFE.options.read(against)
    return run_lab(
        Request(CAFE, 4, CAFE.options.read(options), other, games, bots=bots, suggest=False)
    )


def flagged(found, kind):
    return {flag["subject"] for flag in found.to_dict()["flags"] if flag["kind"] == kind}


def test_the_starter_rules_have_no_overpowering_card_or_seat():
    assert flagged(report(), "too-strong") == set()


@pytest.mark.parametrize("animal", ["rabbit", "dog"])
def test_an_absurd_skill_is_flagged(animal):
    found = report(skills=SKILL_TABLES["starter"] | {animal: ABSURD})
    assert flagged(found, "too-strong") == {animal}
    assert f"The {animal}’s skill" in render(found, "en").partition("</section>")[0]


def test_a_seat_that_the_dealer_favours_is_flagged(monkeypatch):
    fair_deal = counterfactuals.deal

    def crooked_deal(*arguments):
        """The second player trades hands with whoever has the most high cards."""
        plan = fair_deal(*arguments)
        hands, every = plan.hands[:, 0], np.arange(len(plan.first))
        best = np.bitwise_count(hands & (of_number(5) | of_number(6))).argmax(1)
        second = (plan.first + 1) % 4
        hands[every, second], hands[every, best] = hands[every, best], hands[every, second]
        return plan

    monkeypatch.setattr(counterfactuals, "deal", crooked_deal)
    strong = flagged(report(1500, bots=["novice"]), "too-strong")
    assert {subject for subject in strong if subject.startswith("seat")} == {"seat 1"}


def test_a_pointless_mechanic_is_flagged():
    """With no skills, a card that isn't bid does nothing."""
    found = report(2000, bots=["novice"], skills="none")
    assert "bid-everything" in flagged(found, "cheap-habit")
    assert "bid-nothing" not in flagged(found, "cheap-habit")


def test_a_skill_is_worth_what_it_causes_and_not_what_its_users_win():
    """Only owners use a skill, so even one that adds nothing keeps winning company."""
    idle = {"crocodile": {"effect": "add", "target": "all", "points": 0}}
    figures = measure(CAFE, 4, CAFE.options.read({"skills": idle}), deals=1500, only=["study"])
    assert figures["adds.crocodile"].value == 0
    assert figures["skill.crocodile"].high < 0


def test_a_real_change_is_reported_as_a_difference():
    found = report(against={"end_hand": 4}, bots=["novice"]).to_dict()
    trades = next(gap for gap in found["differences"] if gap["measure"] == "trades")
    assert trades["noticeable"]
    assert trades["interval"][0] > 2


def cries_wolf(seed, deals):
    options = CAFE.options()
    request = Request(CAFE, 4, options, options, seed=seed)
    arms = tuple(arm for arm in arms_of(request) if arm.name in (MAIN, AGAINST))
    job = Job(CAFE, 4, arms, seed, deals, deals, examples=False)
    found = Report(request, arms, job.work(0))
    assert found.main.figures != found.readings[AGAINST].figures, "their luck must be independent"
    return bool(found.differences(AGAINST))


@pytest.mark.slow
def test_a_rule_set_seldom_differs_from_itself():
    assert sum(cries_wolf(seed, 30) for seed in range(200)) < 18


def test_compared_rules_get_the_same_weaker_players_too():
    request = Request(CAFE, 4, CAFE.options(), CAFE.options.read({"capacity": 3}))
    arms = {arm.name: arm for arm in arms_of(replace(request, bots=("search", "learned")))}
    assert arms[MAIN].weaker.training == arms[AGAINST].weaker.training == "general"


def test_a_weights_file_meets_the_tables_own_learned_bot():
    bots = (str(CAFE.network.weights / "3.npz"), "learned")
    assert arms_of(Request(CAFE, 4, CAFE.options(), bots=bots))[0].weaker.training == "own"
