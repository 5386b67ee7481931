"""Levels, hints and reviews in the page."""

import json
import re

import pytest
from hosting import on_both_transports
from people import (
    GAMES,
    SHORT,
    accept,
    button,
    choose,
    finish_by_api,
    host_a_lobby,
    move_by_api,
    seen_by,
    table_of,
    tokens_of,
)
from playwright.sync_api import expect
from screens import check_screen, press, sit_down, wait_for

pytestmark = pytest.mark.usefixtures("networks")
REVIEW_MS = 300_000  # A review gives way to every other process.


def open_record(page, server, record):
    page.goto(server.url)
    file = {"name": "game.json", "mimeType": "text/plain", "buffer": json.dumps(record).encode()}
    page.locator("input[type=file]").set_input_files(file)


@on_both_transports
def test_the_level_chosen_at_home_is_explained_remembered_and_played(new_page, server):
    page = new_page("phone")
    page.goto(server.url)
    choose(page, "Bots’ level", "Advanced")
    page.reload()
    expect(page.locator(".home-level")).to_contain_text("Plays by instinct")
    button(page.locator("[data-game=cafe]"), "Play now").click()
    assert [seat["bot"] for seat in seen_by(page, server)["seats"]] == [None, *["learned"] * 3]


@pytest.mark.parametrize("game", [pytest.param(GAMES[0], marks=pytest.mark.slow), GAMES[1]])
@on_both_transports
def test_a_hinted_move_is_made_with_one_press(new_page, server, game):
    page = new_page("phone")
    table = sit_down(page, server, game, ["open", "novice", "learned"], options=SHORT[game])
    expect(page.locator(".toast")).to_contain_text("The Advanced bot was not trained")
    wait_for(page, "deciding")
    press(button(page, "Hint"))
    expect(page.locator(".advice")).to_have_count(3)
    expect(page.locator(".why")).to_be_visible()
    check_screen(page)
    second = page.locator(".advice").nth(1)
    move = second.get_attribute("data-move")
    press(button(second, "Choose"))
    expect(page.locator(".table-log")).to_contain_text(re.compile("You (discarded|chose)"))
    finish_by_api(server, table, *tokens_of(page))
    assert f"0 {move}" in server.api.get(f"tables/{table}/record").json()["moves"][:3]

    page.reload()
    press(page.get_by_role("link", name="Review with the coach"))
    expect(page.locator(".graph")).to_be_visible(timeout=REVIEW_MS)
    check_screen(page)


@pytest.mark.slow
@pytest.mark.parametrize("allowed", [False, True])
def test_everyone_sees_whether_the_host_allows_hints(new_page, server, allowed):
    host, guest = new_page(), new_page()
    accept(guest, host_a_lobby(host, server, "cafe"), "Ben")
    expect(guest.locator(".lobby-rules")).to_contain_text("Hints: Off")
    if allowed:
        choose(host, "Hints", "On")
        expect(guest.locator(".lobby-rules")).to_contain_text("Hints: On")
    host.locator("[data-key=start]").click()
    for page in (host, guest):
        wait_for(page, "deciding")
        expect(button(page, "Hint")).to_have_count(int(allowed))
    if allowed:
        button(guest, "Hint").click()
        expect(host.locator("#announcer")).to_contain_text("Ben: Took a hint")
        # A move made elsewhere leaves no stale hint on the screen.
        move_by_api(server, table_of(guest), tokens_of(guest)[0])
        expect(guest.locator("dialog")).to_have_count(0)


@pytest.mark.parametrize("size", ["desktop", pytest.param("phone", marks=pytest.mark.slow)])
@on_both_transports
def test_an_opened_record_is_reviewed_and_its_blunder_tried_again(
    new_page, server, thrown_away, size
):
    page, names = new_page(size, theme="dark"), ["<b>Aki", "<b>Ben", "<b>Chie"]
    open_record(page, server, thrown_away.record | {"names": names})
    page.get_by_label("Point of view").select_option(label=f"As {names[thrown_away.seat]}")
    press(button(page, "Review"))
    expect(page.locator(".graph")).to_be_visible(timeout=REVIEW_MS)
    worst = page.locator(f".decision[data-number='{thrown_away.number}']")
    expect(worst.locator(".advice.good")).to_have_attribute("data-move", thrown_away.winning_move)
    expect(page.locator(".status")).to_contain_text("Blunder: use")
    expect(worst.locator(".why")).to_contain_text("your skills")
    expect(page.locator(".table-root [data-pointed]").first).to_be_attached()
    lesson = page.get_by_role("link", name="Puzzles on this")
    expect(lesson).to_have_attribute("href", "#/puzzles/cafe/skill")
    check_screen(page)

    page.get_by_role("slider", name="Decision").press("Home")
    expect(page.locator(".decision-head[aria-expanded=true]")).to_contain_text("The opening card")
    press(worst.locator(".decision-head"))
    press(button(worst, "Try again from here"))
    press(button(page, "Play from here"))
    wait_for(page, "deciding")
    press(button(page, "Hint"))
    press(button(page.locator(".advice.good"), "Choose"))
    while wait_for(page) != "over":
        page.locator("[data-proceed]:visible").click()
    expect(page.get_by_role("dialog")).to_contain_text("You won!")
