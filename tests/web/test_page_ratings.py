"""Rating a designer's rules after a game, and reading the ratings in the workshop."""

from hosting import on_both_transports
from people import button, choose, finish_by_api, table_of, tokens_of
from playwright.sync_api import Page, expect
from screens import check_screen, sit_down

NOTE = "<img src=x onerror=alert(1)> 接戦でした"


def play_here(page: Page, server) -> None:
    button(page, "Play here").click()
    choose(page, "Players", "3")
    button(page, "Start the game").click()
    finish_by_api(server, table_of(page), *tokens_of(page))
    page.reload()  # Straight to the result.


def ratings_of(page: Page):
    return page.get_by_role("region", name="What players said")


@on_both_transports
def test_a_player_rates_the_designers_link_and_sends_that_back(server, new_page):
    designer = new_page()
    designer.goto(f"{server.url}#/workshop/cafe")
    choose(designer, "Room in a café", "3")
    button(designer, "Send these rules").click()
    rules = designer.get_by_label("Link", exact=True).input_value()

    player = new_page("phone")
    player.goto(rules)
    play_here(player, server)
    button(player, "Rate these rules").click()
    player.get_by_label("A note").fill(NOTE)
    button(player, "Save my rating").click()
    expect(player.locator(".toast")).to_contain_text("how many stars")
    player.get_by_role("radio", name="4 of 5 stars").check()
    check_screen(player)
    button(player, "Save my rating").click()
    if not player.locator("meta[name=zoocafe-site]").count():
        expect(player.get_by_text("Thank you.")).to_be_visible()
        designer.reload()
        expect(ratings_of(designer).get_by_text(NOTE)).to_be_visible()
        button(player, "Send it back").click()
    back = player.get_by_label("Link", exact=True).input_value()

    designer.goto(back)
    expect(designer.get_by_role("heading", level=1)).to_have_text("A rating has come back")
    button(designer, "Add it to my workshop").click()
    said = ratings_of(designer)
    expect(said).to_contain_text("4.0 of 5 stars, from 1 rating")
    expect(said).to_contain_text("Room in a café: 3")
    expect(said.get_by_text(NOTE)).to_be_in_viewport()
    expect(said).to_contain_text("hasn’t run this version")
    check_screen(designer)
    button(said, "Remove").click()
    button(designer.get_by_role("dialog"), "Remove").click()
    expect(said).to_be_hidden()


def test_a_game_that_no_workshop_started_asks_for_no_rating(server, new_page):
    page = new_page()
    table = sit_down(page, server, "cafe", ["open", "novice", "novice"])
    page.locator(".table-screen").wait_for()
    finish_by_api(server, table, *tokens_of(page))
    page.reload()
    expect(page.locator(".podium")).to_be_visible()
    expect(button(page, "Rate these rules")).to_have_count(0)
