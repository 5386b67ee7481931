"""The workshop and links on the static site, where the lab runs in the browser."""

import io
import json
import re
import tomllib
from pathlib import Path

import pytest
from people import button, choose
from playwright.sync_api import Page, expect
from pypdf import PdfReader

from zoocafe.games.cafe.rules.options import SECOND_DRAFT
from zoocafe.lab.report.page import WORKSHOP_VIEWER, render
from zoocafe.lab.request import workshop_request
from zoocafe.lab.run import run_lab

pytestmark = pytest.mark.slow

LAB_MS = 400_000
RABBIT_SAYS = "+1 for each odd number."
RELEASED = Path(__file__).parents[1] / "released" / "2"
KEPT_REPORT = RELEASED / "site-lab-run.json"


def saved(page: Page, label: str) -> str:
    with page.expect_download() as saving:
        button(page, label).click()
    return saving.value.path().read_text("utf-8")


def restore(page: Page, url: str, backup: dict) -> str:
    page.goto(url)
    page.reload()
    button(page, "Backup").click()
    file = {"name": "b.json", "mimeType": "application/json", "buffer": json.dumps(backup).encode()}
    page.locator("dialog input[type=file]").set_input_files(file)
    expect(page.locator(".data-outcome")).not_to_be_empty()
    return page.locator(".data-outcome").inner_text()


def test_a_designer_changes_a_skill_reads_a_report_prints_and_sends_a_link(site, new_page):
    page = new_page("phone", failing_requests=True)
    site.bits_per_second = 10_000_000
    page.goto(site.url)
    page.get_by_role("link", name="Rules workshop").click()
    expect(page.get_by_text("You’ll go straight on")).to_be_visible()
    site.bits_per_second = 0
    page.get_by_label("Rabbit: target").select_option(label="Odd")
    expect(page.get_by_role("radio", name="Thorough")).to_have_count(0)
    assert tomllib.loads(saved(page, "Save as a file"))["skills"]["rabbit"]["target"] == "odd"
    page.wait_for_function("navigator.serviceWorker.controller")
    assert not [path for path in site.sent if path.startswith("engine/lab-")]

    site.cut = "*"
    choose(page, "Depth", "Quick")
    button(page, "Run the lab").click()
    expect(page.get_by_text("The download didn’t finish")).to_be_visible()
    site.cut = ""
    button(page, "Run the lab").click()
    expect(page.locator(".workshop-progress small")).not_to_be_empty(timeout=LAB_MS)
    button(page, "Cancel").click()
    expect(page.get_by_text("Stopped, with no report.")).to_be_visible()

    site.cut = "*"  # Once fetched, all of it works offline.
    page.reload()
    button(page, "Run the lab").click()
    expect(page.get_by_text("The report is ready")).to_be_visible(timeout=LAB_MS)
    page.reload()
    report = page.frame_locator("iframe")
    expect(report.get_by_role("heading", level=1)).to_contain_text("Animal Café")
    report.get_by_role("heading", name="Example games").click()
    with page.expect_popup() as opened:
        report.get_by_role("link", name="Watch", exact=True).first.click()
    expect(opened.value.locator(".replay-bar")).to_be_visible()
    opened.value.close()
    assert f'href="{site.url}#/example/' in saved(page, "Save the report")

    page.evaluate("window.open = () => null")  # As Safari does, once a tap is a moment old.
    button(page, "Open the sheets").click()
    with page.expect_popup() as opened:
        page.get_by_role("dialog").get_by_role("link", name="Open the sheets").click()
    sheets = opened.value
    sheets.wait_for_load_state()
    sheets.evaluate("() => { window.print = () => { window.printed = true } }")
    button(sheets, "Print, or save as PDF").click()
    assert sheets.evaluate("window.printed")
    pdf = PdfReader(io.BytesIO(sheets.pdf(prefer_css_page_size=True))).pages
    assert RABBIT_SAYS.replace(" ", "") in "".join(pdf[-1].extract_text().split())

    site.cut = ""
    button(page, "Send these rules").click()
    friend = new_page("phone")
    friend.goto(page.get_by_label("Link", exact=True).input_value())
    expect(friend.get_by_text(f"Rabbit: {RABBIT_SAYS}")).to_be_visible()

    page.keyboard.press("Escape")
    report.get_by_role("link", name="Load into the workshop").first.click()
    expect(page.get_by_text("You have changed the rules since this run")).to_be_visible()


def test_a_rules_file_in_shift_jis_opens_and_is_played(site, new_page):
    page = new_page()
    page.goto(f"{site.url}#/workshop/cafe")
    text = '# カフェの定員を増やして、もう一度ためします\ngame = "cafe"\ncapacity = 6\n'
    file = {"name": "rules.toml", "mimeType": "text/plain", "buffer": text.encode("cp932")}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("Room in a café: 6")).to_be_visible()
    button(page, "Play here").click()
    button(page, "Start the game").click()
    table = page.locator(".table-screen[data-state=deciding]")
    expect(table).to_be_visible()
    seen = site.api.get(f"tables/{page.url.rpartition('/')[2]}").json()
    assert seen["settings"]["options"]["capacity"] == 6


@pytest.mark.parametrize(
    ("game", "options", "deals"), [("cafe", SECOND_DRAFT, 200), ("zoo", {}, 40)]
)
def test_the_report_is_the_one_that_native_code_writes(site, new_page, game, options, deals):
    page = new_page()
    asked = {"game": game, "players": 4, "options": options, "games": deals}
    run = site.api.post("lab", json=asked).raise_for_status().json()["run"]
    while (standing := site.api.get(f"lab/{run}").json())["status"] == "running":
        page.wait_for_timeout(500)
    assert standing["status"] == "done"
    native = render(run_lab(workshop_request(standing["request"])), "en", WORKSHOP_VIEWER)
    assert site.api.get(f"lab/{run}/report").text.splitlines() == native.splitlines()


def test_a_run_is_cancelled_from_another_tab_and_ends_with_its_page(site, new_page):
    page = new_page()
    page.goto(f"{site.url}#/workshop/zoo")
    stopped = page.get_by_text("Stopped, with no report.")
    button(page, "Run the lab").click()
    expect(button(page, "Cancel")).to_be_enabled()
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_text("at work in another tab")).to_be_visible()
    button(other, "Cancel").click()
    expect(stopped).to_be_visible()
    other.close()

    button(page, "Run the lab").click()
    expect(stopped).to_be_hidden()
    page.reload()
    expect(page.get_by_text("The run ended when the page was closed")).to_be_visible()


def test_reports_from_two_backups_are_both_kept_and_run_no_script(site, new_page):
    page = new_page()
    text, key = KEPT_REPORT.read_text("utf-8"), "zoocafe.workshop.zoo.runs"
    first = json.loads(text)
    [run] = json.loads(first["local"][key])
    second = json.loads(text.replace(run["run"], "another").replace("<h1", "<script>1</script><h1"))
    second["local"][key] = json.dumps([run | {"run": "another", "when": run["when"] - 1}])
    assert "damaged" in restore(page, site.url, first | {"local": {key: "[7]"}})
    for backup in (first, second, second):
        assert "Restored" in restore(page, site.url, backup)

    page.goto(f"{site.url}?again#/workshop/zoo")
    expect(page.get_by_label("Which run").locator("option")).to_have_text(
        [re.compile("Run 1"), re.compile("Run 2")]
    )
    report = page.frame_locator("iframe")
    expect(report.get_by_role("heading", level=1)).to_contain_text("Zoo Stock")
    expect(report.locator("head > meta").first).to_have_attribute(
        "content", re.compile("^default-src 'none'; style")
    )
    page.goto(site.url)
    button(page, "Backup").click()
    assert json.loads(saved(page, "Save a backup"))["kept"] == first["kept"] | second["kept"]


def test_released_links_open(site, new_page):
    page = new_page()
    for link in json.loads((RELEASED / "links.json").read_text("utf-8")):
        page.goto(site.url)
        page.goto(f"{site.url}#/link/{link['code']}")
        again = "Send this game" if link["kind"] == "game" else "Open in the workshop"
        expect(button(page, again)).to_be_visible()
        carried = site.api.post("links/open", json={"code": link["code"]}).json()
        assert carried["options"] == link["options"]
