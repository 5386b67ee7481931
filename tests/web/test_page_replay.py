import base64
import json
from pathlib import Path

import pytest
from hosting import on_both_transports
from people import GAMES, button, finish_by_api, tokens_of
from playwright.sync_api import Page, expect
from screens import check_screen, sit_down, wait_for

CASES = Path(__file__).parents[1] / "cases"
RECORDS = {"zoo": CASES / "zoo-leader-locks.json", "cafe": CASES / "cafe-opening-clash.json"}


def open_record(page: Page, record) -> None:
    with page.expect_file_chooser() as chooser:
        button(page, "Open a record").click()
    chooser.value.set_files(record)


def cards_shown(page: Page) -> set[str]:
    cards = page.locator(".table-root [data-card]")
    return set(cards.evaluate_all("cards => cards.map(card => card.dataset.card)"))


def expect_move(page: Page, move: int) -> None:
    expect(page.get_by_role("slider")).to_have_value(str(move))
    wait_for(page, "waiting")


@pytest.mark.parametrize("game", GAMES)
@on_both_transports
def test_a_record_steps_both_ways_by_keyboard_from_any_seat(server, new_page, game):
    record = json.loads(RECORDS[game].read_text("utf-8"))
    hands = [set(hand) for hand in record["deals"][0]]
    page = new_page()
    page.goto(server.url)
    open_record(page, RECORDS[game])
    expect_move(page, 0)
    assert cards_shown(page) >= set().union(*hands)
    log = page.locator(".table-log li")
    at_the_deal = log.all_text_contents()

    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect_move(page, 5)
    at_five = (log.all_text_contents(), cards_shown(page))
    assert len(at_five[0]) >= len(at_the_deal) + 5
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    expect_move(page, 5)
    assert (log.all_text_contents(), cards_shown(page)) == at_five

    page.keyboard.press("End")
    expect_move(page, len(record["moves"]))
    expect(page.locator(".status")).to_contain_text(f"{max(record['result']['scores'])} point")
    page.keyboard.press("Home")
    expect(log).to_have_text(at_the_deal)

    page.get_by_label("Point of view").select_option(label="As Player 2")
    expect(log.filter(has_text="Your hand")).to_have_count(1)
    assert cards_shown(page) & set().union(*hands) == hands[1]


def test_play_runs_until_paused(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}#/replay")
    open_record(page, RECORDS["zoo"])
    controls = page.locator(".replay-bar")
    button(controls, "Play").click()
    page.wait_for_function("() => document.querySelector('[type=range]').value >= 2")
    button(controls, "Pause").click()
    expect(button(controls, "Play")).to_be_visible()


@on_both_transports
def test_a_played_game_can_be_replayed_saved_and_opened_again(server, new_page, tmp_path):
    page = new_page()
    table = sit_down(page, server, "zoo", ["open", "random", "random"], options={"rounds": 1})
    token = tokens_of(page)[0]
    page.goto("about:blank")
    finish_by_api(server, table, token)
    page.goto(f"{server.url}#/table/{table}")
    page.get_by_role("link", name="Replay").click()
    expect_move(page, 0)
    with page.expect_download() as download:
        button(page, "Download the record").click()
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    assert json.loads(saved.read_bytes()) == server.api.get(f"tables/{table}/record").json()

    page.goto(server.url)
    open_record(page, saved)
    eyes = page.get_by_label("Point of view").locator("option")
    expect(eyes).to_have_text(["All cards open", "As you", "As Momo", "As Kuri"])


@on_both_transports
def test_a_bad_record_is_refused_with_its_reason(server, new_page):
    record = json.loads(RECORDS["zoo"].read_text("utf-8"))
    record["moves"][2] = "0 <b>fly</b>"
    page = new_page(failing_requests=True)
    page.goto(server.url)
    bad = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(record).encode()}
    open_record(page, bad)
    expect(page.get_by_role("main")).to_contain_text("Move 3 (“0 <b>fly</b>”)")
    check_screen(page)
    open_record(page, RECORDS["zoo"])
    expect_move(page, 0)


@pytest.mark.parametrize("linked", [True, False])
def test_a_reload_keeps_an_example_or_an_opened_file(server, new_page, linked):
    page = new_page()
    if linked:
        packed = base64.urlsafe_b64encode(RECORDS["zoo"].read_bytes()).decode().rstrip("=")
        page.goto(f"{server.url}#/example/{packed}")
    else:
        page.goto(server.url)
        open_record(page, RECORDS["zoo"])
    expect_move(page, 0)
    dealt = cards_shown(page)
    page.reload()
    expect_move(page, 0)
    assert cards_shown(page) == dealt != set()
