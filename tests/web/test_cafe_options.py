"""Choosing the Café's variants and named rules: in the workshop, a custom game and a lobby."""

import json
from urllib.parse import parse_qs, urlsplit

from people import accept, button, choose, host_a_lobby, seen_by
from playwright.sync_api import expect
from screens import check_screen

import zoocafe


def unfold(page, idea):
    page.locator(f"[data-idea={idea}] summary").click()


def to_print(page):
    address = page.get_by_role("link", name="Open the sheets").get_attribute("href")
    return json.loads(parse_qs(urlsplit(address).query)["options"][0])


def second_draft():
    return zoocafe.new("cafe", options="second-draft").to_record()["options"]


def test_every_variant_is_under_one_heading(server):
    schema = server.api.get("games").json()["games"]["cafe"]["options"]
    variants = [name for name, option in schema["properties"].items() if option.get("variant")]
    assert sorted(name for names in schema["ideas"].values() for name in names) == sorted(variants)


def test_a_designer_tries_variants_and_a_richer_skill_on_a_phone(server, new_page):
    page = new_page("phone")
    page.goto(f"{server.url}#/workshop/cafe")
    standard = to_print(page)
    unfold(page, "bids")
    choose(page, "Cards in a bid", "No bids")
    expect(page.locator("[data-idea=bids]")).to_contain_text("With no bids, this changes nothing.")
    unfold(page, "quarrels")
    button(page, "Add").click()
    button(page, "Add").click()
    expect(page.get_by_text("“hedgehog and rabbit” is listed already")).to_be_visible()

    owl = page.get_by_role("group", name="Owl")
    owl.get_by_text("More").click()
    choose(page, "Owl: where it is used", "At another café")
    choose(page, "Owl: second effect", "2. Score again")
    choose(page, "Owl: second target", "Cat")
    page.reload()
    expect(owl).to_contain_text("you don’t own: +3 for each even number. Then: Score every cat")
    expect(page.get_by_label("Owl: second target")).to_be_visible()
    steps = [standard["skills"]["owl"], {"effect": "double", "target": "cat"}]
    assert to_print(page) == standard | {
        "bid_cards": "none",
        "quarrels": [["hedgehog", "rabbit"]],
        "skills": standard["skills"] | {"owl": [step | {"cafe": "rival"} for step in steps]},
    }
    unfold(page, "quarrels")
    check_screen(page)

    mine = to_print(page)
    choose(page, "Rules to print", "Second draft (our proposal)")
    assert to_print(page) == second_draft()
    choose(page, "Rules", "Second draft")
    expect(page.get_by_text("Second draft (our proposal)").first).to_be_visible()
    assert to_print(page) == second_draft()
    button(page, "Undo").click()
    assert to_print(page) == mine


def test_a_custom_game_offers_our_proposal_beside_the_standard_rules(server, new_page):
    page = new_page()
    page.goto(server.url)
    button(page.locator("[data-game=cafe]"), "Custom game").click()
    expect(page.get_by_role("radio", name="Standard")).to_be_checked()
    choose(page, "Rules", "Second draft")
    button(page, "Start the game").click()
    assert seen_by(page, server)["view"]["options"] == second_draft()


def test_a_guest_sees_the_variants_that_the_host_sets_and_takes_back(server, new_page):
    host, guest = new_page(), new_page()
    accept(guest, host_a_lobby(host, server, "cafe"), "Ben")
    choose(host, "Rules", "Second draft")
    expect(guest.get_by_text("Second draft (our proposal)")).to_be_visible()
    choose(host, "Rules", "Standard")
    expect(guest.get_by_text("Second draft")).to_have_count(0)
    unfold(host, "residents")
    choose(host, "Residents lie", "Face up")
    expect(guest.get_by_text("Residents lie: Face up")).to_be_visible()
    choose(host, "Residents lie", "Face down")
    expect(guest.get_by_text("Residents lie")).to_have_count(0)
