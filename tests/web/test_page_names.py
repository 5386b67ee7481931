"""A player has one name, and no two seats read the same."""

import pytest
from hosting import on_both_transports
from people import button, finish_by_api, seat_friends
from playwright.sync_api import Page, expect
from screens import wait_for
from test_page_replay import open_record

SEATS = ["open", "open", "novice"]
NAMES_OF = """async ([module, tables]) => {
  const { namesOf } = await import(module);
  const seat = (name) => (name === null ? { name, bot: "novice" } : { name, bot: null });
  return tables.map((names) => namesOf(names.map(seat)));
}"""
# What was typed, seat by seat, and what is shown. None is a bot.
EITHER_LANGUAGE = [
    (["Aki", "Ben", "さくら", "さくや"], ["Aki", "Ben", "さくら", "さくや"]),
    (["Aki", "Aki", "aki", "Aki (2)"], ["Aki", "② Aki", "③ aki", "Aki (2)"]),
    (["② Aki", "Aki", "Aki"], ["① ② Aki", "Aki", "③ Aki"]),
    (["Aki", "\uff21\uff4b\uff49", "A\u200bk i"], ["Aki", "② \uff21\uff4b\uff49", "③ A\u200bk i"]),
    (["Aki", "\u0410k\u0456", "Akl"], ["Aki", "② \u0410k\u0456", "③ Akl"]),
    (["カニ", "力二", "ｶﾆ"], ["カニ", "② 力二", "③ ｶﾆ"]),
    (["Alexander", "Alexandra", "Alex"], ["Alexander", "② Alexandra", "Alex"]),
    (["たなかたろう", "たなかたかし"], ["たなかたろう", "② たなかたかし"]),
    (["Aki", "\u202eikA"], ["Aki", "ikA"]),
    (["🐼", "🐨", "🐼\ufe0f"], ["🐼", "🐨", "③ 🐼\ufe0f"]),
]
BY_LANGUAGE = {
    "en": [
        (["Momo", None, "Y0U", "Momoko"], ["① Momo", "Momo", "③ Y0U", "Momoko"]),
        (["player 2", "", "\u3164"], ["① player 2", "Player 2", "Player 3"]),
    ],
    "ja": [
        (["ﾓﾓ", None, "あなた"], ["① ﾓﾓ", "モモ", "③ あなた"]),
        (["\uff12\uff50", ""], ["① \uff12\uff50", "2P"]),
    ],
}


def tags(page: Page):
    return page.locator(".zoo-owner .seat-badge bdi")


@pytest.mark.parametrize("language", BY_LANGUAGE)
def test_no_two_seats_read_the_same(server, new_page, language):
    page = new_page(language=language)
    with page.expect_request("**/seats.js") as module:
        page.goto(server.url)
    page.locator("[data-game=zoo]").wait_for()
    typed, shown = zip(*EITHER_LANGUAGE, *BY_LANGUAGE[language], strict=True)
    assert page.evaluate(NAMES_OF, [module.value.url, list(typed)]) == list(shown)


@pytest.mark.slow
@on_both_transports
def test_a_nameless_player_is_you_in_the_replay_and_in_its_saved_file(server, new_page, tmp_path):
    page = new_page()
    table, tokens = seat_friends(server, SEATS, names=["", "expert"])
    finish_by_api(server, table, *tokens)
    page.goto(f"{server.url}#/table/{table}/seat/{tokens[0]}")
    expect(tags(page)).to_have_text(["You", "expert", "Kuri"])
    page.get_by_role("link", name="Replay").click()
    eyes = page.get_by_label("Point of view")
    choices = ["All cards open", "As you", "As expert", "As Kuri"]
    expect(eyes.locator("option")).to_have_text(choices)
    expect(tags(page)).to_have_text(["You", "expert", "Kuri"])
    expect(page.locator(".zoo-owner .seat-badge").nth(1)).not_to_contain_text("bot")

    eyes.select_option(label="As expert")
    expect(tags(page)).to_have_text(["expert", "Kuri", "You"])
    expect(page.locator(".table-log")).to_contain_text("expert\u2019s hand")
    expect(page.locator(".table-log")).not_to_contain_text("Your hand")
    button(page, "Review").click()
    games = ["Your game", "expert\u2019s game", "Kuri\u2019s game"]
    expect(page.get_by_label("Whose game").locator("option")).to_have_text(games)

    saved = tmp_path / "game.json"
    saved.write_bytes(server.api.get(f"tables/{table}/record").content)
    page.goto(server.url)
    open_record(page, saved)
    expect(eyes.locator("option")).to_have_text(choices)


def test_an_initial_is_a_whole_emoji(server, new_page):
    table, tokens = seat_friends(server, SEATS, names=["👩‍👩‍👧 family", "🇯🇵 Ben"])
    page = new_page()
    page.goto(f"{server.url}#/table/{table}/seat/{tokens[0]}")
    button(page, "Players and settings").click()
    expect(page.locator(".seat-row .avatar")).to_have_text(["👩‍👩‍👧", "🇯🇵", ""])


@pytest.mark.parametrize("language", BY_LANGUAGE)
def test_the_longest_title_fits_a_phone_beside_every_tool(server, new_page, language):
    table, tokens = seat_friends(server, SEATS, game="cafe", hints=True)
    page = new_page("phone", language)
    page.goto(f"{server.url}#/table/{table}/seat/{tokens[0]}")
    wait_for(page, "deciding")
    expect(page.locator(".table-tools > *")).to_have_count(5)
    title, tools = (page.locator(part).bounding_box() for part in ("h1", ".table-tools"))
    assert title["height"] <= tools["height"]
    assert title["x"] + title["width"] <= tools["x"]
