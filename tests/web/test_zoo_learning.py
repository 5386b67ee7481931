"""Learning Zoo Stock: the guided game and the rules page."""

import pytest
from hosting import on_both_transports
from playwright.sync_api import expect
from screens import check_screen, step, wait_for
from zoo_driver import make_move


@pytest.mark.slow
@on_both_transports
def test_the_lesson_teaches_each_rule_as_it_comes_up(new_page, server):
    page = new_page("phone", "ja")
    page.goto(f"{server.url}#/learn/zoo")
    tips = []
    while (state := wait_for(page)) != "over":
        if state == "tip":
            tips.append(page.locator(".tip").get_attribute("data-tip"))
            expect(page.locator(".tip-spot:not(.everywhere)")).to_have_count(1)
        step(page, make_move)
    assert tips[:5] == ["discard", "advice", "worth", "trump", "follow"]
    assert len(set(tips)) == len(tips)
    assert {"own_trump", "zoo", "house", "lock", "migration", "extinct", "new_trump"} <= set(tips)
    assert {"locked", "ending", "next_round", "winning"} <= set(tips)


@pytest.mark.parametrize(
    ("size", "language", "theme", "unofficial"),
    [("phone", "ja", "dark", "非公式"), ("desktop", "en", "light", "unofficial")],
)
def test_the_rules_mark_our_rulings_and_credit_the_makers(
    new_page, server, size, language, theme, unofficial
):
    page = new_page(size, language, theme)
    page.goto(f"{server.url}#/rules/zoo")
    rules = page.locator(".rules")
    expect(rules.locator(".rules-rulings .chip")).to_have_text([f"Z{n}" for n in range(1, 9)])
    for credit in ("LEO", "Higawind", "Vic Village", unofficial):
        expect(rules).to_contain_text(credit)
    expect(rules.locator("a")).to_have_attribute("href", "https://gamemarket.jp/game/181878")
    page.wait_for_function("() => [...document.images].every(image => image.naturalWidth > 0)")
    check_screen(page)
