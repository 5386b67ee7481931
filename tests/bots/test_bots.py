"""The built-in bots: their names, and their order of strength."""

import pytest
from inside import TABLES

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.simulation.arena import run_arena
from zoocafe.simulation.matches import Match


@pytest.mark.parametrize(("name", "players"), TABLES)
@pytest.mark.parametrize(
    ("strong", "weak"),
    [
        ("novice", "random"),
        ("search", "novice"),
        pytest.param("learned", "novice", marks=pytest.mark.slow),
    ],
)
def test_each_bot_beats_the_one_below(name, players, strong, weak):
    game = find_game(name)
    match = Match(game, game.options.read({}), [strong] + [weak] * (players - 1), seed=1)
    low, _ = run_arena(match, games=240, workers=1)["bots"][0]["interval"]
    assert low > 1 / players


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("serch", "did you mean “search”"),
        ("search:0", "from 1 to 1,000,000"),
        ("search:lots", "from 1 to 1,000,000"),
        ("novice:5", "takes no count"),
    ],
)
def test_a_bad_name_is_refused(name, complaint):
    with pytest.raises(ValueError, match=complaint):
        zoocafe.bot(name)


def test_a_bot_needs_the_view_of_a_seat_that_may_move():
    game, bot = zoocafe.new("cafe", seed=1), zoocafe.bot(" Search：１ ")
    game.play(0, bot.choose(game.view(0)))
    for seat in (0, None):
        with pytest.raises(ValueError, match="no move to make"):
            bot.choose(game.view(seat))
    with pytest.raises(TypeError, match="from a view"):
        bot.choose(game)
