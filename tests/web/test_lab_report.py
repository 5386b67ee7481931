"""The lab's report, opened from a file as a designer would open it."""

import json

import pytest
from playwright.sync_api import expect
from screens import check_screen, wait_for

from zoocafe.engine.definition import find_game
from zoocafe.lab.report.page import render
from zoocafe.lab.request import Request
from zoocafe.lab.run import run_lab


@pytest.fixture(scope="module")
def report():
    cafe = find_game("cafe")
    other = cafe.options.read({"end_hand": 4})
    return run_lab(Request(cafe, 4, cafe.options(), other, games=100, sweep="bid_cards"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "language", "theme"), [("phone", "ja", "light"), ("desktop", "en", "dark")]
)
def test_a_report_passes_axe_and_fits_the_screen(new_page, report, size, language, theme):
    page = new_page(size, language, theme)
    page.set_content(render(report, language))
    verdict = page.locator("#verdict").bounding_box()
    assert verdict["y"] + verdict["height"] < page.viewport_size["height"]
    assert page.locator("details[open]").count() == 0
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    check_screen(page)


@pytest.mark.slow
def test_an_example_opens_in_the_replay_viewer_and_can_be_saved(server, new_page, report):
    page = new_page()
    page.set_content(render(report, "en", viewer=server.url.rstrip("/") + "/"))
    page.get_by_role("heading", name="Example games").click()
    row = page.get_by_role("listitem").filter(has_text="A close finish")
    with page.expect_download() as saved:
        row.get_by_role("link", name="Save").click()
    assert json.loads(saved.value.path().read_text()) == report.examples["close"]

    with page.context.expect_page() as opened:
        row.get_by_role("link", name="Watch").click()
    moves = len(report.examples["close"]["moves"])
    expect(opened.value.get_by_role("slider")).to_have_attribute("max", str(moves))
    wait_for(opened.value, "waiting")
