"""The workshop, as a designer uses it."""

import io
import json
import re
import tomllib

import pytest
from harness import Server
from people import accept, button, choose, seen_by
from playwright.sync_api import Page, expect
from pypdf import PdfReader
from screens import check_screen, wait_for

from zoocafe.server.http.assets import WEB
from zoocafe.text.messages import read_words

RABBIT = {"effect": "add", "target": "odd", "points": 5}
RABBIT_SAYS = "+5 for each odd number."
FIRST_LAB_MS = 400_000  # It may have to compile.


def rabbit_of(page: Page):
    return page.get_by_role("group", name="Rabbit")


def trouble_of(page: Page):
    return page.locator(".workshop-rules > [role=alert]")


def edit_the_rabbit(page: Page) -> None:
    page.get_by_label("Rabbit: target").select_option(label="Odd")
    page.get_by_label("Rabbit: points").select_option(label="+5 points")
    expect(rabbit_of(page).get_by_text(RABBIT_SAYS)).to_be_visible()


def open_file(page: Page, name: str, content: bytes) -> None:
    with page.expect_file_chooser() as chooser:
        button(page, "Open a file").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_from_editing_a_skill_to_the_printed_sheet(server, new_page):
    page = new_page()
    page.goto(server.url)
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert not [url for url in loaded if "workshop" in url]
    page.get_by_role("link", name="Rules workshop").click()
    edit_the_rabbit(page)
    choose(page, "Room in a café", "3")

    button(page, "Run the lab").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    button(page, "Cancel").click()
    expect(page.get_by_text("Stopped, with no report.")).to_be_visible()
    choose(page, "Depth", "Quick")
    button(page, "Run the lab").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.reload()
    expect(rabbit_of(page).get_by_text(RABBIT_SAYS)).to_be_visible()
    results = page.get_by_role("region", name="The lab’s report")
    expect(results.get_by_text(f"Rabbit: {RABBIT_SAYS}")).to_be_visible(timeout=FIRST_LAB_MS)
    report = page.frame_locator("iframe")
    expect(report.get_by_role("heading", level=1)).to_contain_text("Animal Café")

    report.get_by_role("heading", name="Example games").click()
    with page.expect_popup() as opened:
        report.get_by_role("link", name="Watch", exact=True).first.click()
    expect(opened.value.locator(".replay-bar")).to_be_visible()
    expect(opened.value.get_by_text(RABBIT_SAYS)).to_be_visible()
    opened.value.close()
    with page.expect_download() as saved:
        button(page, "Save the report").click()
    assert f'href="{server.url}#/example/' in saved.value.path().read_text("utf-8")

    report.get_by_role("link", name="Load into the workshop").first.click()
    expect(page.locator(".toast")).to_contain_text("The change is in your rules")
    expect(page.get_by_label("Compare with").locator(":checked")).to_have_text("The rules of run 1")
    button(page, "Go back to its rules").click()
    button(page, "Play here").click()
    button(page, "Start the game").click()
    wait_for(page, "deciding")
    options = seen_by(page, server)["view"]["options"]
    assert (options["capacity"], options["skills"]["rabbit"]) == (3, RABBIT)

    page.go_back()
    choose(page, "Paper", "Letter")
    previews = page.locator(".cafe-paper-skill").all_text_contents()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open the sheets").click()
    sheets = opened.value
    sheets.wait_for_load_state()
    assert sheets.locator(".cafe-paper-skill").all_text_contents() == previews * 5
    sheets.evaluate("() => { window.print = () => { window.printed = true } }")
    button(sheets, "Print, or save as PDF").click()
    assert sheets.evaluate("window.printed")
    pdf = PdfReader(io.BytesIO(sheets.pdf(prefer_css_page_size=True))).pages
    assert (len(pdf), pdf[0].mediabox.width) == (9, 612)
    printed = "".join(pdf[-1].extract_text().split())
    assert "+5foreachoddnumber." in printed
    assert "hasroomfor3." in printed


def test_rules_files_are_saved_and_opened_and_nothing_is_lost(server, new_page):
    page = new_page(failing_requests=True)
    page.goto(f"{server.url}#/workshop/cafe")
    edit_the_rabbit(page)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as a file").click()
    assert saved.value.suggested_filename == "cafe-rules.toml"
    content = saved.value.path().read_bytes()
    assert tomllib.loads(content.decode())["skills"]["rabbit"] == RABBIT

    choose(page, "Skills", "No skills")
    open_file(page, "<b>.toml", content.replace(b"odd", b"od"))
    expect(trouble_of(page)).to_contain_text(re.compile("<b>.toml .* mean “odd”"))
    expect(page.get_by_label("Rabbit: effect")).to_have_value("none")
    open_file(page, "mine.toml", content)
    expect(rabbit_of(page).get_by_text(RABBIT_SAYS)).to_be_visible()
    page.reload()
    button(page, "Undo").click()
    expect(page.get_by_label("Rabbit: effect")).to_have_value("none")

    open_file(page, "zoo.toml", "game = ズー・ストック\r\nrounds = ３".encode("cp932"))
    expect(page.get_by_text("Rounds: 3")).to_be_visible()
    publisher = page.get_by_role("link", name="The publisher’s page")
    expect(publisher).to_have_attribute("href", re.compile("^https://gamemarket.jp/"))
    expect(page.get_by_role("link", name="Open the sheets")).to_have_count(0)


def test_no_edit_is_lost_to_undo_a_file_or_a_named_table(server, new_page):
    page = new_page(failing_requests=True)
    page.goto(f"{server.url}#/workshop/cafe")
    edit_the_rabbit(page)
    edited = rabbit_of(page).get_by_text(RABBIT_SAYS)
    save = page.get_by_role("link", name="Save as a file").get_attribute("href")
    open_file(page, "same.toml", server.api.get(save.removeprefix("api/")).content)
    expect(page.locator(".toast")).to_contain_text("nothing changed")

    button(page, "Undo").click()
    expect(edited).to_have_count(0)
    page.reload()
    button(page, "Redo").click()
    expect(edited).to_be_visible()
    expect(button(page, "Redo")).to_be_disabled()

    choose(page, "Skills", "Starter")
    expect(page.locator(".toast")).to_contain_text("your own table was replaced")
    choose(page, "Skills", "No skills")
    choose(page, "Skills", "Custom")
    expect(edited).to_be_visible()

    open_file(page, "bad.toml", b"game = cafe\ncapacity = 9")
    expect(trouble_of(page)).to_contain_text("Line 2")
    page.get_by_label("Rabbit: points").select_option(label="−1 point")
    expect(trouble_of(page)).to_be_empty()


def test_a_draft_that_the_first_release_kept_opens_and_can_be_undone(server, new_page):
    page = new_page()
    rules = {"capacity": 3, "end_hand": 2, "opening_counts_for": "held"}
    kept = json.dumps([rules | {"skills": {}}, rules | {"skills": {"rabbit": RABBIT}}])
    page.add_init_script(f"localStorage['zoocafe.workshop.cafe'] ??= '{kept}'")
    page.goto(f"{server.url}#/workshop/cafe")
    expect(rabbit_of(page).get_by_text(RABBIT_SAYS)).to_be_visible()
    button(page, "Undo").click()
    expect(page.get_by_role("combobox", name="Skills")).to_have_value("No skills")


@pytest.mark.slow
def test_a_double_click_starts_one_run_and_the_page_tells_when_its_server_stops(tmp_path, new_page):
    page = new_page("phone", failing_requests=True)
    asked = []
    page.on("request", lambda request: asked.append(request.method))
    with Server(tmp_path) as server:
        page.goto(f"{server.url}#/workshop/cafe")
        button(page, "Run the lab").click(position={"x": 120, "y": 20})
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)
        with page.expect_response("**/api/lab/*"):
            pass
        assert [method for method in asked if method != "GET"] == ["POST"]

        server.kill()
        expect(page.get_by_text("The server isn’t answering")).to_be_visible()
        expect(page.get_by_role("progressbar")).to_be_hidden()
        server.start()
        expect(page.get_by_text("The run ended when the server stopped")).to_be_visible()
        expect(button(page, "Run the lab")).to_be_enabled()


@pytest.mark.parametrize("language", ["en", "ja"])
def test_on_a_phone_no_choice_breaks_and_any_file_can_be_picked(server, new_page, language):
    page = new_page("phone", language)
    page.goto(f"{server.url}#/workshop/cafe")
    page.locator("[data-idea=bids] summary").click()
    choices = page.locator(".segments label:has([name='ui.option.bid_cards'])")
    expect(choices).to_have_count(4)
    lines = """(labels) => labels.map((label) => {
        const text = new Range();
        text.selectNode(label.lastChild);
        return text.getClientRects().length;
    })"""
    assert choices.evaluate_all(lines) == [1] * 4
    assert page.locator("input[type=file]").get_attribute("accept") is None


def test_friends_play_the_workshops_rules_and_other_games_stay_standard(server, new_page):
    host, guest = new_page(), new_page()
    host.goto(f"{server.url}#/workshop/cafe")
    edit_the_rabbit(host)
    button(host, "With friends").click()
    host.get_by_label("Your name").fill("Aki")
    button(host, "Make a table").click()
    accept(guest, host.get_by_label("Link", exact=True).input_value(), "Ben")
    expect(guest.get_by_text("Skills: Custom")).to_be_visible()
    choose(host, "Room in a café", "3")
    expect(guest.get_by_text("Room in a café: 3")).to_be_visible()
    assert seen_by(guest, server)["settings"]["options"]["skills"]["rabbit"] == RABBIT
    guest.close()

    host.goto(f"{server.url}#/")
    button(host.locator("[data-game=cafe]"), "Custom game").click()
    button(host, "Start the game").click()
    skills = server.api.get("games").json()["games"]["cafe"]["options"]["properties"]["skills"]
    played = seen_by(host, server)["settings"]["options"]["skills"]
    assert played == skills["named"][skills["preselected"]]


@pytest.mark.parametrize(
    ("size", "language", "theme"), [("phone", "ja", "light"), ("desktop", "en", "dark")]
)
def test_the_workshop_passes_axe(server, new_page, size, language, theme):
    page = new_page(size, language, theme)
    page.goto(f"{server.url}#/workshop/cafe")
    expect(page.locator(".cafe-paper")).to_have_count(6)
    check_screen(page)


def test_every_key_that_the_workshop_names_has_words():
    folder = WEB / "app" / "workshop"
    source = "".join(path.read_text("utf-8") for path in folder.glob("*.js"))
    named = set(re.findall(r'\bt\("(workshop\.[\w.]+)"', source))
    assert len(named) > 20
    assert named <= read_words(folder / "words.toml").keys()
