"""What the rule tests of both games look at."""

import pytest

import zoocafe


def events(game, kind, seat=None):
    """The events of one kind that a seat has seen, without their type."""
    seen = [event for event in game.view(seat).events() if event["type"] == kind]
    return [{key: value for key, value in event.items() if key != "type"} for event in seen]


def refusal(game, seat, move):
    with pytest.raises(zoocafe.IllegalMove) as caught:
        game.play(seat, move)
    return str(caught.value)
