"""What holds for the guided game of either kind."""

import json

import pytest
from cafe_driver import commit
from hosting import on_both_transports
from people import GAMES, button, driver_of, finish_by_api, seen_by, table_of, tokens_of
from playwright.sync_api import expect
from screens import sit_down, step, wait_for

import zoocafe
from zoocafe.coach.grading import FAULTS
from zoocafe.coach.review import review

# The first release's lessons, and the tips that were shown before their first move.
RELEASED = {
    "zoo": ({"options": {"rounds": 1}, "first": 1, "lesson": 421}, ["discard"]),
    "cafe": ({"options": {}, "first": 0, "lesson": 393}, ["welcome", "open"]),
}


def read_tips(page):
    """Read on until the table asks for a move. Gives each tip's text by its id."""
    tips = {}
    while (state := wait_for(page)) != "deciding":
        assert state == "tip"
        tips[page.locator(".tip").get_attribute("data-tip")] = page.inner_text("#tip-text")
        step(page, None)
    return tips


@pytest.mark.parametrize("game", GAMES)
@on_both_transports
def test_the_lesson_is_the_game_that_play_now_deals(new_page, server, game):
    page = new_page()
    page.goto(server.url)
    button(page.locator(f"[data-game={game}]"), "Play now").click()
    wait_for(page, "deciding")
    played = seen_by(page, server)["view"]
    page.goto(f"{server.url}#/learn/{game}")
    wait_for(page, "tip")
    taught = seen_by(page, server)["view"]
    assert (taught["players"], taught["options"]) == (played["players"], played["options"])


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_coach_finds_no_fault_with_the_move_that_the_lesson_advises(new_page, server, game):
    page = new_page()
    page.goto(f"{server.url}#/learn/{game}")
    advice = read_tips(page)["advice"]
    advised = []
    for card in page.locator(".hand-card .card").all():
        if f" {card.get_attribute('aria-label').partition(',')[0]}," in advice:
            advised.append(card.get_attribute("data-card"))
    for card in advised:
        page.locator(f".hand-card[data-key={card}]").click()
    commit(page.locator(f".{game}-confirm"))
    wait_for(page, "tip")

    table, token = table_of(page), tokens_of(page)[0]
    page.close()
    finish_by_api(server, table, token)
    record = server.api.get(f"tables/{table}/record", headers={"Authorization": f"Bearer {token}"})
    first = review(zoocafe.load(record.raise_for_status().json()), 0).decisions[0]
    assert first.played.move.split()[1:] == advised
    assert first.grade not in FAULTS


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_lesson_of_the_first_release_goes_on_without_another_deals_advice(new_page, server, game):
    table, seen = RELEASED[game]
    page = new_page()
    made = sit_down(page, server, game, ["open", "novice", "novice"], **table)
    wait_for(page, "deciding")
    stored = json.dumps({"tokens": tokens_of(page), "tips": seen})
    page.evaluate("([key, text]) => localStorage[key] = text", [f"zoocafe.table.{made}", stored])
    page.reload()
    assert read_tips(page) == {}
    step(page, driver_of(game))
    expect(page.locator(".tip")).to_be_visible()
    assert "advice" not in read_tips(page)
