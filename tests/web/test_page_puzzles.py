"""Puzzles in the page: choosing one, answering it, and a wrong answer coming back."""

import json
from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screens import check_screen, press, wait_for

from zoocafe.coach.puzzles.collection import shipped
from zoocafe.engine.definition import GAMES

pytestmark = pytest.mark.usefixtures("networks")
RELEASED = Path(__file__).parents[1] / "released" / "2" / "puzzles.json"


def set_clock(page, moment):
    """The page goes by its server's clock, so that is hidden."""
    page.clock.set_fixed_time(datetime.fromisoformat(moment))
    page.add_init_script("Headers.prototype.get = () => null")


def shown_puzzle(page, game):
    wait_for(page, "deciding")
    return shipped(GAMES[game])[page.locator(".table-screen").get_attribute("data-decision")]


def answer(page, move):
    press(page.locator(f".cafe-buttons [data-key={move}]"))
    return page.locator(".puzzle-verdict")


def test_a_wrong_answer_gets_its_why_and_comes_back_three_days_later(new_page, server):
    page = new_page("phone")
    set_clock(page, "2027-01-30T23:50")
    page.goto(f"{server.url}#/puzzles/cafe/refuse")
    expect(page.locator(".leading")).to_contain_text("When to refuse")
    check_screen(page)
    press(page.locator("[data-start]"))
    missed = shown_puzzle(page, "cafe")
    expect(answer(page, missed.tempting)).to_have_text("Not the best move")
    expect(page.locator(".why")).to_contain_text("If you ")
    expect(page.locator(".puzzle-return")).to_contain_text("February 2")
    expect(page.locator(".cafe-shop[data-pointed]").first).to_be_attached()
    check_screen(page)
    press(page.get_by_role("dialog").get_by_role("link", name="Next puzzle"))
    solved = shown_puzzle(page, "cafe")
    assert solved != missed
    expect(answer(page, solved.best[0])).to_have_text("Right!")

    set_clock(page, "2027-02-01T23:50")
    page.goto(server.url)
    expect(page.locator(".home-more")).not_to_contain_text("to try again")
    set_clock(page, "2027-02-02T00:10")
    page.reload()
    press(page.get_by_role("link", name="Puzzles 1 to try again"))
    expect(page.locator(".leading .puzzle-count")).to_contain_text("1 of")
    press(page.get_by_role("link", name="Try again"))
    assert shown_puzzle(page, "cafe") == missed
    expect(answer(page, missed.best[0])).to_have_text("Right!")
    press(page.get_by_role("dialog").get_by_role("link", name="Back to the themes"))
    expect(page.locator(".leading .puzzle-count")).to_contain_text("2 of")
    expect(page.locator(".callout")).to_have_count(0)


def test_what_a_release_stored_is_read_and_nonsense_is_passed_over(new_page, server):
    page, kept = new_page(), json.loads(RELEASED.read_text())
    set_clock(page, "2027-01-31T12:00")
    kept |= {"zoocafe.puzzle.zoo.x": {"tries": 1, "due": "soon"}, "zoocafe.puzzle.": 7}
    page.goto(server.url)
    page.evaluate("all => { for (const k in all) localStorage[k] = JSON.stringify(all[k]) }", kept)
    page.reload()
    page.get_by_role("link", name="Puzzles 1 to try again").click()
    expect(page.locator("[aria-current=page]")).to_contain_text("Animal Café")
    # No collection has these puzzles, so none can come back.
    page.go_back()
    expect(page.locator(".home-more")).not_to_contain_text("to try again")


@pytest.mark.slow
def test_a_zoo_puzzle_is_solved_by_keyboard_and_its_cards_are_pointed_at(new_page, server):
    page = new_page(language="ja")
    puzzles = shipped(GAMES["zoo"]).values()
    puzzle = next(p for p in puzzles if p.theme == "duck" and p.tempting.startswith("play"))
    page.goto(f"{server.url}#/puzzle/zoo/{puzzle.id}")
    wait_for(page, "deciding")
    expect(page.locator(".puzzle-unseen .card").first).to_be_visible()
    best, tempting = (move.split()[1] for move in (puzzle.best[0], puzzle.tempting))
    for _ in range(16):
        if page.evaluate("document.activeElement.dataset.key") != best:
            page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator(".puzzle-verdict")).to_be_focused()
    expect(page.locator(".puzzle-verdict")).to_have_text("正解！")
    expect(page.locator("[data-pointed=better]")).to_have_attribute("data-card", best)
    expect(page.locator("[data-pointed=worse]")).to_have_attribute("data-card", tempting)
    check_screen(page)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert shown_puzzle(page, "zoo") != puzzle


@pytest.mark.slow
def test_the_site_fetches_its_puzzles_when_they_are_wanted_and_then_has_them_offline(
    new_page, site
):
    page = new_page("phone", failing_requests=True)
    page.goto(site.url)
    page.wait_for_function("navigator.serviceWorker.controller")
    assert site.late_bundles_sent() == []
    press(page.get_by_role("link", name="Puzzles"))
    expect(page.locator("[data-start]")).to_be_visible()
    assert site.late_bundles_sent() == ["puzzles"]

    site.cut = "*"
    page.goto(f"{site.url}#/puzzles/cafe/refuse")
    page.reload()
    press(page.locator("[data-start]"))
    puzzle = shown_puzzle(page, "cafe")
    expect(answer(page, puzzle.tempting)).to_have_text("Not the best move")
    expect(page.locator(".why")).to_contain_text("400 imagined deals")
    backup = "import('./site/backup.js').then(async (its) => (await its.makeBackup()).text())"
    assert f"zoocafe.puzzle.cafe.{puzzle.id}" in json.loads(page.evaluate(backup))["local"]
