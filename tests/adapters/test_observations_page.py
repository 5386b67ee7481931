"""The page about observations names every field that there is, and no other."""

import re
from pathlib import Path

import numpy as np
import pytest

from zoocafe.engine.definition import find_game

PAGE = Path(__file__).parents[2] / "docs" / "observations.md"


def fields(layout):
    for name in layout.base.names or ():
        yield name
        yield from fields(layout.base[name])


@pytest.mark.parametrize(("name", "heading"), [("zoo", "Zoo Stock"), ("cafe", "The Café")])
def test_every_field_is_described(name, heading):
    section = PAGE.read_text("utf-8").partition(f"### {heading}")[2].partition("###")[0]
    parts = {"groups", "slots", "whole"}
    layout = np.dtype(find_game(name).network.observation)
    assert set(re.findall(r"`(\w+)`", section)) - parts == set(fields(layout)) - parts
