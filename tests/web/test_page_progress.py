"""The deal of the day, challenges, taking a move back, and the player's progress."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from hosting import on_both_transports
from people import button, finish_by_api, move_by_api, seen_by, table_of, tokens_of
from playwright.sync_api import expect
from screens import check_screen, sit_down, wait_for

import zoocafe

RELEASED = json.loads((Path(__file__).parents[1] / "released/2/progress.json").read_text("utf-8"))
CAFE = "Welcome to the Animal Café!"
SOLO = ["open", "novice", "novice"]


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def finish(page, server):
    wait_for(page)
    result = finish_by_api(server, table_of(page), *tokens_of(page))["result"]
    page.reload()
    page.locator(".result").wait_for()
    return result


def counted(page):
    return page.evaluate("Object.keys(localStorage).filter(key => key.includes('.result.')).length")


def play_the_day(page, server):
    page.goto(f"{server.url}#/daily")
    button(page.get_by_role("region", name=CAFE), "Play this deal").click()
    wait_for(page)
    expect(button(page, "Hint")).to_have_count(0)
    return finish(page, server)


def send_and_take_a_challenge(page, server, score):
    button(page, "Challenge a friend").click()
    page.goto(page.get_by_label("Link", exact=True).input_value())
    expect(page.get_by_role("main")).to_contain_text(f"They scored {score} ")
    check_screen(page)
    button(page, "Take the challenge").click()
    finish(page, server)
    expect(page.locator(".result")).to_contain_text(f"both scored {score}.")
    link(page, "Watch their game").click()
    page.locator(".replay").wait_for()


@pytest.mark.slow
def test_a_day_is_compared_with_each_level_shared_and_sent_as_a_challenge(server, new_page):
    page = new_page("phone")
    score = play_the_day(page, server)["scores"][0]
    table = page.url
    link(page, "Compare with the bots").click()
    expect(page.locator(".bars .own")).to_contain_text(f"{score} point")
    button(page, "Share").click()
    lines = page.get_by_label("Link", exact=True).input_value().splitlines()
    assert [line.split()[-1] for line in lines[2:6]] == [
        "Beginner",
        "Intermediate",
        "Advanced",
        "Expert",
    ]
    page.goto(lines[-1])
    expect(page.locator(".bars li")).to_have_count(5)
    check_screen(page)
    page.goto(table)
    send_and_take_a_challenge(page, server, score)


@on_both_transports
def test_a_move_is_taken_back_in_every_tab_and_the_game_is_not_counted(server, new_page):
    page = new_page("phone")
    first = sit_down(page, server, "cafe", SOLO, options={"end_hand": 4})
    wait_for(page)
    before = seen_by(page, server)["view"]["mine"]
    move_by_api(server, first, *tokens_of(page))
    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    wait_for(other_tab)
    button(page, "Take back your last move").click()
    button(page, "Take it back").click()
    page.wait_for_url(lambda url: first not in url)
    other_tab.wait_for_url(page.url)
    other_tab.close()
    assert seen_by(page, server)["view"]["mine"] == before
    finish(page, server)
    assert counted(page) == 0
    button(page, "Play again").click()
    page.locator(".result").wait_for(state="detached")
    finish(page, server)
    assert counted(page) == 1
    page.goto(server.url)
    expect(page.locator(".game-row")).to_have_count(2)


def test_released_results_are_charted_and_lead_to_the_next_level(server, new_page):
    page = new_page("phone")
    page.goto(server.url)
    page.evaluate(
        "kept => { for (const k in kept) localStorage[k] = JSON.stringify(kept[k]) }", RELEASED
    )
    page.goto(f"{server.url}#/daily/2026-12-24")
    expect(page.locator(".bars .own")).to_have_text("You2nd, 21 points")
    page.goto(f"{server.url}#/progress")
    expect(page.locator(".bars li", has_text="Beginner")).to_contain_text("3 of 4")
    expect(page.locator(".columns small")).to_have_text(["30", "12", "0"])
    expect(page.locator(".bars a").first).to_have_attribute("href", "#/puzzles/zoo/lock")
    check_screen(page)
    button(page, "Play Intermediate").click()
    assert seen_by(page, server)["seats"][1]["bot"] == "search"


@pytest.mark.slow
def test_a_week_offline_across_midnights_and_time_zones(site, new_page):
    page = new_page("phone", failing_requests=True)
    place = page.context.new_cdp_session(page)

    def travel(zone, now):
        place.send("Emulation.setTimezoneOverride", {"timezoneId": zone})
        page.clock.set_fixed_time(now)

    tokyo_morning = datetime(2027, 1, 3, 23, tzinfo=UTC)  # The 4th there.
    travel("Asia/Tokyo", tokyo_morning)
    page.goto(site.url)
    page.wait_for_function("navigator.serviceWorker.controller")
    site.cut = "*"

    hands = set()
    for day in range(7):
        travel("Asia/Tokyo", tokyo_morning + timedelta(days=day))
        result = play_the_day(page, site)
        record = site.api.get(f"tables/{table_of(page)}/record").json()
        hands.add(str(record["deals"]))
        assert zoocafe.load(record).result.scores == tuple(result["scores"])
    assert len(hands) == 7
    send_and_take_a_challenge(page, site, result["scores"][0])

    # Flying east over the date line, it is yesterday again, and that deal stays played.
    travel("America/Los_Angeles", tokyo_morning + timedelta(days=6))
    page.goto(f"{site.url}#/daily")
    today = page.locator(".week [aria-current]")
    expect(today).to_have_accessible_name("January 9: 1 played")
    button(page, "Share").wait_for()
    page.clock.set_fixed_time(tokyo_morning + timedelta(days=7))
    expect(today).to_have_accessible_name("January 10: 1 played")

    page.goto(f"{site.url}#/progress")
    expect(page.locator(".bars li", has_text="Intermediate")).to_contain_text("of 8")
    button(page, "Review 8 games").click()
    expect(page.locator(".columns li").first).to_be_visible()
