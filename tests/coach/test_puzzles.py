"""The shipped puzzles, how an answer is judged, and how puzzles are mined."""

import json
from collections import Counter
from dataclasses import replace

import pytest
from inside import twin

import zoocafe
from zoocafe.bots.appraisal import Appraisal
from zoocafe.coach.puzzles import mining, solving
from zoocafe.coach.puzzles.collection import DIFFICULTIES, Puzzle, as_text, shipped
from zoocafe.coach.retry import rewound
from zoocafe.engine.definition import GAMES
from zoocafe.formats.links import game_link
from zoocafe.text.messages import LANGUAGES, Message, Speaker

NAMES = ["zoo", "cafe"]


def one_of_each_theme(name):
    return {puzzle.theme: puzzle for puzzle in shipped(GAMES[name]).values()}.values()


@pytest.mark.parametrize("name", NAMES)
def test_a_game_ships_200_that_span_its_themes_and_mostly_defy_the_obvious(name):
    puzzles = shipped(GAMES[name]).values()
    themes = Counter(puzzle.theme for puzzle in puzzles)
    assert len(puzzles) >= 200
    assert set(themes) == set(GAMES[name].tool("causes").THEMES)
    assert {puzzle.difficulty for puzzle in puzzles} == set(DIFFICULTIES)
    assert sum(puzzle.obvious in puzzle.best for puzzle in puzzles) <= len(puzzles) / 4


@pytest.mark.parametrize("name", NAMES)
def test_each_is_a_position_whose_right_moves_are_well_ahead_of_all_the_rest(name):
    for puzzle in shipped(GAMES[name]).values():
        legal = sorted(puzzle.game().legal_moves(puzzle.seat))
        chances = dict(zip(legal, puzzle.chances, strict=True))
        gaps = {move: max(puzzle.chances) - chance for move, chance in chances.items()}
        assert all(gaps.pop(move) <= 3 for move in puzzle.best)
        assert min(gaps.values()) >= 6
        assert puzzle.tempting in gaps


@pytest.mark.parametrize("name", NAMES)
def test_twins_are_set_and_judged_alike(name, monkeypatch):
    monkeypatch.setattr(solving, "WHY_DEALS", 24)
    differed = 0
    for puzzle in one_of_each_theme(name):
        double = replace(puzzle, code=game_link(twin(puzzle.game(), puzzle.seat, 1)))
        asked = solving.question(puzzle)
        assert solving.question(double) | {"id": puzzle.id} == asked
        assert solving.verdict(double, puzzle.tempting) == solving.verdict(puzzle, puzzle.tempting)
        for language in LANGUAGES:
            assert all(Speaker(language).say(Message.from_dict(fact)) for fact in asked["facts"])
        differed += double.code != puzzle.code
    assert differed


def test_every_right_move_counts_however_it_is_typed_and_a_wrong_one_gets_its_why():
    puzzles = shipped(GAMES["cafe"]).values()
    puzzle = next(p for p in puzzles if len(p.best) > 1 and p.best[-1].startswith("bid "))
    verb, *cards = puzzle.best[-1].split()
    right = solving.verdict(puzzle, " ".join([verb.upper(), *reversed(cards)]))
    assert (right["right"], right["played"]["move"]) == (True, puzzle.best[-1])
    wrong = solving.verdict(puzzle, puzzle.tempting)
    assert not wrong["right"]
    assert [wrong["explanation"][k] for k in ("better", "worse")] == [
        puzzle.best[0],
        puzzle.tempting,
    ]
    assert wrong["why"]
    with pytest.raises(zoocafe.IllegalMove):
        solving.verdict(puzzle, "accept")


@pytest.mark.parametrize(
    ("gaps", "noise", "right"),
    [
        ([0.02, 0.1, 0.3], 0.01, ["0", "1"]),
        ([0.04, 0.1, 0.3], 0.0, None),  # Neither about as good nor clearly worse.
        ([0.1], 0.04, None),  # The gap may be noise.
    ],
)
def test_an_answer_stands_only_if_no_move_is_in_doubt(gaps, noise, right):
    verdicts = [Appraisal(str(n), 0.6 - gap, noise, 0) for n, gap in enumerate([0, *gaps])]
    assert mining.right_moves(verdicts) == right


def test_a_puzzle_whose_answer_loses_when_played_to_the_end_is_thrown_out(thrown_away):
    game, seat = rewound(zoocafe.load(thrown_away.record), thrown_away.number)
    legal = sorted(game.legal_moves(seat))

    def claiming(best):
        chances = [90 if move == best else 10 for move in legal]
        return Puzzle(game_link(game), seat, "skill", "easy", [best], best, best, chances)

    assert [m for m in legal if mining.withstands(claiming(m))] == [thrown_away.winning_move]


@pytest.mark.slow
def test_a_seed_mines_the_same_puzzles_each_confirmed_on_more_and_other_deals(monkeypatch):
    searches, search = {}, mining.search

    def noted(view, deals, seed):
        searches.setdefault(view, []).append((deals, seed))
        return search(view, deals, seed)

    again = as_text(mining.mine(GAMES["cafe"], 2, 7))
    monkeypatch.setattr(mining, "search", noted)
    found = list(mining.mine(GAMES["cafe"], 2, 7))
    assert [Puzzle(**json.loads(line)) for line in again.splitlines()] == found
    for puzzle in found:
        (few, seed), (many, other_seed) = searches[puzzle.game().view(puzzle.seat)]
        assert many > 4 * few
        assert seed != other_seed
