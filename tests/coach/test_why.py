"""Explanations: what they go by, when they name a cause, and that each can be said."""

import copy
import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from inside import OPTIONS, TABLES, positions, twin

import zoocafe
from zoocafe.coach import evidence
from zoocafe.coach.causes import BAD, GOOD, Aside, Cause
from zoocafe.coach.evidence import Evidence
from zoocafe.coach.playouts import Playout
from zoocafe.coach.review import review
from zoocafe.coach.why import explain
from zoocafe.games.zoo.rules.cards import SPECIES
from zoocafe.kernel.sets import items
from zoocafe.text.messages import LANGUAGES, Speaker, message, words_of

SHORT = {"zoo": {"rounds": 1}, "cafe": {}}


def choices(game, seed):
    """Each position with a choice, its seat's view, and two of its moves."""
    rng = random.Random(seed)
    for each in positions(game, seed):
        for seat in each.to_move[:1]:
            if len(legal := each.legal_moves(seat)) > 1:
                yield each, each.view(seat), *rng.sample(legal, 2)


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_twins_get_the_same_explanation(name, players):
    caused = differed = 0
    for game, view, one, other in choices(zoocafe.new(name, players, 3, SHORT[name]), 3):
        double = twin(game, view.seat, 1)
        why = explain(view, one, other, 24)
        assert explain(double.view(view.seat), one, other, 24) == why
        caused += bool(why.causes)
        differed += double.to_record()["deals"] != game.to_record()["deals"]
    assert caused
    assert differed


@pytest.mark.parametrize(("name", "players"), TABLES)
@settings(max_examples=3)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_any_cause_under_any_options_can_be_measured_and_said(name, players, data, seed):
    options = data.draw(OPTIONS[name]) | SHORT[name]
    figures = {"often": message("why.often.half"), "points": message("why.points.about", n=2)}
    for _, view, one, other in choices(zoocafe.new(name, players, seed, options), seed):
        tool, found = view.definition.tool("causes"), Evidence(view, one, other, 1, 0)
        assert tool.theme(view.table, *found.moves) in tool.THEMES
        named = tool.condition(view.table, *found.moves)
        said = {f"{form}.{named.key}": named.values for form in ("if", "else")}
        for cause in tool.causes(view.table, view.me, *found.moves, found.sway(view.seat)):
            (value,) = found.values(cause.measure, cause.side)
            assert cause.in_points or value in (0, 1)
            said |= {m.key: m.values for m in (cause.words, *(cause.aside or ())[:1])}
        for key, values in said.items():
            for language in LANGUAGES:
                assert Speaker(language, you=view.seat).word(key, name, **values, **figures)


@pytest.mark.parametrize("name", ["zoo", "cafe"])
def test_every_theme_has_a_name_and_a_tip(name):
    themes = zoocafe.new(name).definition.tool("causes").THEMES
    keys = {f"theme.{part}{theme}" for theme in themes for part in ("", "tip.")}
    assert keys <= words_of("ja", name).keys()


def ended(game, seat, move):
    (after := copy.copy(game)).play(seat, move)
    return after


def last_turns():
    """Zoo Stock's very last card, where a lock is the other choice and the rest is certain."""
    for seed in range(200):
        for game, view, *_ in choices(zoocafe.new("zoo", 3, seed, SHORT["zoo"]), seed):
            if view.table.tricks_left == 1 and view.table.trick.turns == 2:
                ends = {move: ended(game, view.seat, move) for move in view.legal_moves()}
                if all(end.result for end in ends.values()):
                    yield view, ends


def test_where_the_rules_settle_it_the_column_that_is_pushed_out_is_named_exactly():
    for view, ends in last_turns():
        seat = view.seat
        for (better, good), (worse, bad) in combinations(reversed(ends.items()), 2):
            gain = good.result.scores[seat] - bad.result.scores[seat]
            why = explain(view, better, worse, 12)
            if gain > 0 and why.causes[:1] == ("cause.takes_out",):
                _, owner, species = why.marks[0].split()
                kept, lost = (end.view(seat).table.zoos[seat].columns for end in (good, bad))
                assert int(owner) == seat
                assert SPECIES.index(species) in items(kept)
                assert SPECIES.index(species) not in items(lost)
                text = why.text(Speaker(you=seat))
                assert "you take a trick that pushes out your" in text
                assert f"you score {gain} more" in text
                assert why.theme == "lock"
                return
    raise AssertionError("no last trick pushed a column out")


def test_a_review_explains_its_fault_and_ends_with_that_lesson(thrown_away):
    reviewed = review(zoocafe.load(thrown_away.record), thrown_away.seat, playouts=2_000)
    data = reviewed.to_dict()
    faults = [each for each in data["decisions"] if each["theme"]]
    assert faults == [d for d in data["decisions"] if d["grade"] not in ("forced", "best", "fine")]
    assert all(each["why"] for each in faults)
    assert (faults[-1]["number"], faults[-1]["theme"]) == (thrown_away.number, "skill")
    assert "your skills" in faults[-1]["why"]
    assert "スキル" in reviewed.to_dict("ja")["decisions"][-1]["why"]
    assert data["lesson"]["theme"] == "skill"
    assert data["lesson"]["text"].startswith("Using skills: ")


def told(monkeypatch, happens, points, aside=None):
    """The explanation when made-up playouts have one thing that happens, by move, and a score."""
    rng, view = random.Random(1), zoocafe.new("cafe", 3, 0).view(0)
    tool = view.definition.tool("causes")

    def play_out(view, moves, kinds, deals, seed):
        for _ in range(deals):
            both = [rng.random() < happens[side] for side in (GOOD, BAD)]
            scores = [[points(side, both[side]) + rng.randrange(3), 0, 0] for side in (GOOD, BAD)]
            yield 1, [Playout(both[side], scores[side]) for side in (GOOD, BAD)]

    words = message("cause.wins", cafe=message("cafe.free"))
    cause = Cause(words, lambda s: s.events, GOOD, lambda s: s.scores[0], aside=aside)
    monkeypatch.setattr(evidence, "play_out", play_out)
    monkeypatch.setattr(tool, "Story", lambda table, me, playout: playout)
    monkeypatch.setattr(tool, "causes", lambda *_: [cause])
    return explain(view, *view.legal_moves()[:2], 1000)


def test_a_frequency_is_told_in_tenths_with_a_precision_that_covers_the_truth(monkeypatch):
    why = told(monkeypatch, (0.8, 0.2), lambda side, won: 10 * won)
    text = why.text(Speaker(you=0))
    assert "you win the Free Café 8 times in 10 (with " in text
    assert ", 2 in 10). In all, you score about 6 more" in text
    assert "約8割の確率でフリー茶房を取れます" in why.text(Speaker("ja", you=0))
    assert 0.05 <= why.within(in_points=False) <= 0.1


@pytest.mark.parametrize(
    ("happens", "points"),
    [
        ((0.5, 0.5), lambda side, won: 10 * won + 5 * (side == GOOD)),
        ((0.8, 0.2), lambda side, won: 0),
        ((0.8, 0.2), lambda side, won: 20 * (side == GOOD) - 10 * won),
    ],
    ids=["it doesn't differ", "it gains nothing", "it goes with fewer points"],
)
def test_no_cause_is_invented(monkeypatch, happens, points):
    why = told(monkeypatch, happens, points)
    assert (why.causes, why.marks) == ((), ())
    assert why.text(Speaker()).startswith("No single clear cause")


def test_a_cause_is_not_told_when_what_makes_it_good_seldom_holds(monkeypatch):
    seldom = Aside(message("aside.it.mine"), lambda story: story.scores[0] == 12)
    assert not told(monkeypatch, (0.8, 0.2), lambda side, won: 10 * won, seldom).causes
