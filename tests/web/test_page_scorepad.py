"""Zoo Stock's score pad, as it is used at a real table."""

import json
from pathlib import Path

from hosting import on_both_transports
from people import button, choose
from playwright.sync_api import expect
from screens import check_screen

KEPT = json.loads((Path(__file__).parents[1] / "released/2/scorepad.json").read_text("utf-8"))
EX, ZOOS = "423162", ["430020", "035300", "000405"]


def totals(page):
    return page.locator(".pad-totals b")


@on_both_transports
def test_a_game_is_scored_by_thumb_and_by_keyboard_through_a_reload(server, new_page):
    page = new_page("phone", failing_requests=True)
    page.goto(server.url)
    page.get_by_role("link", name="Score pad").tap()
    choose(page, "Players", "3")
    for number, name in enumerate(["Aki", "Ben", "Chie"], 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_role("radio", name="Leads").nth(1).check()
    button(page, "Start the pad").tap()
    expect(page.get_by_text("Ben will lead round 1.")).to_be_visible()

    for digit in EX:
        button(page.locator(".pad-keys"), digit).tap()
    page.reload()
    page.locator(".pad-cell[aria-current=true]").focus()
    page.keyboard.type("".join(ZOOS))
    page.keyboard.press("Enter")
    expect(page.locator(".pad-trouble")).to_contain_text("1 card is missing (elephants)")
    button(page, "Aki locked").tap()
    button(page, "Score the round").tap()
    expect(page.locator(".pad-trouble")).to_contain_text("Chie’s zoo should have 3 species")
    for name in ("Aki locked", "Chie locked", "Score the round"):
        button(page, name).tap()
    expect(totals(page)).to_have_text(["34", "24", "14"])
    expect(page.locator(".zoo-term").first).to_have_text("4×416")
    expect(page.get_by_text("Chie will lead round 2.")).to_be_visible()
    check_screen(page)

    page.locator(".pad-cell").first.tap()
    page.keyboard.type(EX + "".join(reversed(ZOOS)))
    button(page, "Aki locked").tap()
    button(page, "Correct round 1").tap()
    expect(button(page, "Ben, hippos: 5")).to_be_visible()
    button(page, "Score the round").tap()
    expect(page.get_by_text("Chie will lead round 2.")).to_be_visible()
    button(page, "Score the round").tap()
    expect(totals(page)).to_have_text(["48", "48", "48"])
    expect(page.locator(".pad-totals .won")).to_have_count(3)


def test_a_kept_pad_opens_and_a_newer_or_damaged_one_is_left_alone(server, new_page):
    page = new_page()
    [sound] = KEPT.values()
    others = {"newer": sound | {"version": 2}, "damaged": sound | {"rounds": [None]}}
    stored = KEPT | {f"zoocafe.scorepad.{name}": pad for name, pad in others.items()}
    texts = {key: json.dumps(pad) for key, pad in stored.items()}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(texts)})")
    page.goto(f"{server.url}#/scorepad")
    page.get_by_role("link", name="あき, <b>Ben, Chie").click()
    expect(totals(page)).to_have_text(["34", "24", "14"])
    expect(button(page, "EX zone, tapirs: 5")).to_be_visible()
    expect(button(page, "あき locked")).to_have_attribute("aria-pressed", "true")
    for name in others:
        page.goto(f"{server.url}#/scorepad/{name}")
        expect(page.locator(".trouble")).to_contain_text(name)
    assert page.evaluate("({ ...localStorage })").items() >= texts.items()
