"""Learning the Animal Café: the guided game and the rules page."""

import pytest
from cafe_driver import commit, make_move, phase_of
from hosting import on_both_transports
from playwright.sync_api import expect
from screens import check_screen, step, wait_for


def follow_the_tips(page):
    """Open as advised and make a fair first gift. After that, any move will do."""
    picks = {"open": "orange1", "offer": "sakura5"}
    card = page.locator(f".hand-card[data-key={picks.get(phase_of(page), 'none')}]")
    if not card.count():
        return make_move(page)
    card.tap()
    if phase_of(page) == "offer":
        page.locator(".cafe-option").first.tap()
    return commit(page.locator(".cafe-confirm"))


@pytest.mark.slow
@on_both_transports
def test_the_lesson_teaches_each_rule_as_it_comes_up(new_page, server):
    page = new_page("phone", "ja")
    page.goto(f"{server.url}#/learn/cafe")
    tips = []
    while (state := wait_for(page)) != "over":
        if state == "tip":
            tips.append(page.locator(".tip").get_attribute("data-tip"))
            assert page.locator(".tip-spot.everywhere").count() == 0, f"{tips[-1]} points nowhere"
        step(page, follow_the_tips)
    assert tips[:3] == ["welcome", "open", "advice"]
    assert {"holder", "outbid", "skills"} <= set(tips)
    assert tips[-4:] == ["bid", "owner", "assist", "score"]
    assert {"free", "offer", "answer", "accepted", "reply", "refused", "onlooker"} <= set(tips)


@pytest.mark.parametrize(
    ("size", "language", "theme", "admissions"),
    [
        ("phone", "ja", "dark", ["非公式", "未完成", "すべて空欄"]),
        ("desktop", "en", "light", ["unofficial", "unfinished", "all six skills blank"]),
    ],
)
def test_the_rules_say_what_is_ours(new_page, server, size, language, theme, admissions):
    page = new_page(size, language, theme)
    page.goto(f"{server.url}#/rules/cafe")
    expect(page.locator(".rules-rulings .chip")).to_have_text([f"C{n}" for n in range(1, 13)])
    expect(page.locator(".rules section:has(.cafe-skills) h3 .chip")).to_be_visible()
    text = page.locator(".rules").inner_text()
    assert [words for words in admissions if words not in text] == []
    assert page.locator(".rules a").get_attribute("href") == "https://ash.jp/~md/game/127/h_01.txt"
    check_screen(page)


def test_the_rules_list_the_skills_of_a_new_game(new_page, server):
    page = new_page()
    page.goto(server.url)
    page.locator("[data-game=cafe]").get_by_role("button", name="Play now").click()
    wait_for(page, "deciding")
    dealt = page.locator(".cafe-menu li").all_text_contents()
    page.goto(f"{server.url}#/rules/cafe")
    expect(page.locator(".rules .cafe-skills li")).to_have_text(dealt)
    assert len(dealt) == 6
