"""A replay with every hand open can be read on a small phone."""

import json

import pytest
from people import GAMES, button
from screens import wait_for

import zoocafe


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_number_and_name_is_legible(new_page, server, tmp_path, game):
    record = tmp_path / "game.json"
    record.write_text(json.dumps(zoocafe.new(game, players=4, seed=1).to_record()))
    page = new_page("phone")
    page.goto(server.url)
    with page.expect_file_chooser() as chooser:
        button(page, "Open a record").click()
    chooser.value.set_files(record)
    wait_for(page, "waiting")
    sizes = page.locator(f".{game}-open-hand .card-number").evaluate_all(
        "numbers => numbers.map(number => parseFloat(getComputedStyle(number).fontSize))"
    )
    assert min(sizes) >= 12
    cut = page.locator(f".{game}-open-hand > :first-child").evaluate_all(
        "names => names.map(name => name.scrollWidth > name.clientWidth)"
    )
    assert cut == [False] * 4
