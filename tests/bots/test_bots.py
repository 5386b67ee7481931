"""The built-in bots: their names, and their order of strength."""

import pytest
from inside import TABLES
from samples import refusal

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


@pytest.mark.parametrize("name", ["cafe", pytest.param("zoo", marks=pytest.mark.slow)])
def test_a_network_gives_the_probabilities_that_it_plays_by_and_a_value_that_foresees_wins(name):
    bot, foreseen = zoocafe.bot("learned", 1), []
    for seed in range(20):
        game, values = zoocafe.new(name, 3, seed), {}
        while game.to_move:
            view, picks = game.view(game.to_move[0]), []
            while (mask := view.observe(picks)[1]).any():
                probabilities, values[view.seat] = bot.evaluate(view, picks)
                assert probabilities.sum() == pytest.approx(1)
                assert ((probabilities > 0) == mask).all()
                picks.append(probabilities.argmax())
            if len(game.to_move) == 1 and not view.to_dict()["sealed"]:  # There it samples.
                assert view.move_of(picks) == bot.choose(view)
            game.play(view.seat, view.move_of(picks))
        foreseen += [abs(value - game.result.share(seat)) for seat, value in values.items()]
    assert sum(foreseen) / len(foreseen) < 0.3  # Always saying a third would give 0.44.


def test_only_a_network_that_has_a_pick_to_make_can_evaluate():
    game = zoocafe.new("cafe", seed=1)
    view, learned = game.view(0), zoocafe.bot("learned")
    assert "has no network" in refusal(zoocafe.bot("novice").evaluate, view)
    assert "no move to make" in refusal(learned.evaluate, game.view(None))
    assert "is not legal now" in refusal(learned.evaluate, view, [95])
    assert "the move is whole" in refusal(learned.evaluate, view, game.legal_picks()[:1])
