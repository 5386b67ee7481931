"""Whatever the coach may say of a move can be said, in every language."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from inside import OPTIONS, TABLES, positions

import zoocafe
from zoocafe.text.messages import LANGUAGES, Speaker


@pytest.mark.parametrize(("name", "players"), TABLES)
@settings(max_examples=6)
@given(data=st.data(), seed=st.integers(0, 2**32))
def test_any_move_under_any_options_has_words_and_a_reason(name, players, data, seed):
    luck = random.Random(seed)
    for game in positions(zoocafe.new(name, players, seed, data.draw(OPTIONS[name])), seed):
        for seat in game.to_move[:1]:
            view, commentary = game.view(seat), game.definition.tool("commentary")
            before = bytes(view)
            move = game.definition.notation.read(luck.choice(view.legal_moves())).move
            reasons = list(commentary.reasons(view.table, view.me, move))
            assert reasons
            assert bytes(view) == before
            for said in (
                commentary.moment(view.table),
                commentary.in_words(view.table, move),
                *reasons,
            ):
                assert all(Speaker(language, you=seat).say(said, name) for language in LANGUAGES)
