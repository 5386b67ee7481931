"""Every screen outside a game's own table: axe, no sideways scrolling, and every word."""

import re
from pathlib import Path

import pytest
from people import SHORT, finish_by_api, table_of, tokens_of
from playwright.sync_api import Page, expect
from screens import check_screen, sit_down, wait_for

import zoocafe
from zoocafe.text.messages import LANGUAGES, read_words

APP = Path(zoocafe.__file__).parent / "web" / "app"


@pytest.mark.parametrize(
    ("size", "language", "theme"),
    [("phone", "ja", "light"), pytest.param("desktop", "en", "dark", marks=pytest.mark.slow)],
)
def test_every_screen_passes_axe(server, new_page, size, language, theme):
    words = server.api.get(f"words/{language}").json()["common"]
    host, guest = (new_page(size, language, theme) for _ in range(2))

    def press(page: Page, key: str) -> None:
        page.get_by_role("button", name=words[key], exact=True).first.click()

    def check(page: Page, selector: str, then_close: bool = False) -> None:
        expect(page.locator(selector).first).to_be_visible()
        check_screen(page)
        if then_close:
            page.keyboard.press("Escape")

    host.goto(f"{server.url}#/rules/zoo")
    check(host, ".rules-page")
    host.goto(f"{server.url}#/")
    press(host, "ui.start.custom")
    host.locator("summary").click()
    check(host, ".setup", then_close=True)

    press(host, "ui.start.friends")
    host.get_by_label(words["ui.name"]).fill("WWWWWWWWWWWWWWWWWWWW")
    press(host, "ui.setup.invite")
    check(host, ".qr svg")
    guest.goto(host.url)
    check(guest, ".lobby-join")
    press(host, "ui.lobby.start_with_bots")
    expect(guest.get_by_text(words["ui.door"])).to_be_visible()
    press(guest, "ui.claim")
    check(guest, ".claim")
    guest.locator(".claim button").click()
    check(host, ".request")
    guest.close()
    press(host, "ui.claim.refuse")
    press(host, "ui.menu")
    check(host, ".menu")
    press(host, "ui.share.move")
    check(host, ".qr svg")

    table = sit_down(host, server, "zoo", ["open", "open", "random"], options=SHORT["zoo"])
    wait_for(host, "cover")
    check(host, ".cover")
    assert table_of(host) == table
    tokens = tokens_of(host)
    host.goto("about:blank")
    finish_by_api(server, table, *tokens)
    host.goto(f"{server.url}#/table/{table}")
    check(host, ".result")
    host.goto(f"{server.url}#/replay/{table}")
    check(host, ".replay-bar")
    host.goto(f"{server.url}#/learn/zoo")
    check(host, ".tip")
    host.goto(f"{server.url}#/")
    check(host, "[data-list=past]")


def test_a_table_can_be_made_and_started_by_keyboard_alone(server, new_page):
    page = new_page()

    def tab_to(name: str) -> None:
        for _ in range(60):
            page.keyboard.press("Tab")
            focused = "document.activeElement.ariaLabel ?? document.activeElement.textContent"
            if page.evaluate(focused) == name:
                return
        raise AssertionError(f"Tab never reaches {name}")

    page.goto(server.url)
    expect(page.get_by_role("heading", level=1)).to_be_focused()
    tab_to("With friends")
    page.keyboard.press("Enter")
    tab_to("Your name")
    page.keyboard.type("Aki\n")
    expect(page.get_by_role("heading", level=1, name="Zoo Stock")).to_be_focused()
    tab_to("Seat 2")
    page.keyboard.press("ArrowDown")
    expect(page.get_by_text("Waiting for 2 more…")).to_be_visible()
    expect(page.get_by_label("Seat 2")).to_be_focused()
    tab_to("Start with bots")
    page.keyboard.press("Enter")
    wait_for(page, "deciding")
    expect(page.locator(".table-main:focus-within")).to_have_count(1)


def test_every_key_that_the_page_names_has_words_in_every_language():
    files = [*APP.rglob("words.toml"), APP.parent / "kit" / "words.toml"]
    words = {key: texts for file in files for key, texts in read_words(file).items()}
    source = "".join(path.read_text("utf-8") for path in APP.rglob("*.js"))
    from_each_game = {"ui.tagline", "ui.minutes", "ui.credit", "ui.credit.url", "ui.memory"}
    from_each_game |= {"ui.ex", "ui.ideas", "ui.ideas.help"}
    # A name that ends in a dot or an underscore is only the start of a key.
    named = set(re.findall(r'"(ui\.[\w.]+[a-z0-9])"', source)) - from_each_game
    assert len(named) > 100
    assert named - set(words) == set()
    assert [key for key, texts in words.items() if set(texts) != set(LANGUAGES)] == []
