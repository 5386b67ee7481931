"""Saving all that the static site keeps as one file, and taking it to another browser."""

import json
from pathlib import Path

import pytest
from people import SHORT, button, choose, finish_by_api, tokens_of
from playwright.sync_api import expect
from screens import check_screen, sit_down, step, wait_for
from zoo_driver import make_move

pytestmark = pytest.mark.slow

RELEASED = Path(__file__).parents[1] / "released" / "2" / "site-backup.json"
# As the first site's database.js made it. A later one must open this.
FIRST_DATABASE = """async ({ tables, kept, local }) => {
    Object.assign(localStorage, local);
    const opening = indexedDB.open("zoocafe", 1);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("tables", { keyPath: "table" });
        for (const table of tables) store.put({ ...table, stamp: 7 });
        const texts = opening.result.createObjectStore("kept");
        for (const [key, text] of Object.entries(kept)) texts.put(text, key);
    };
    await new Promise((done) => { opening.onsuccess = done });
    opening.result.close();
}"""


def open_backup(page, site):
    page.goto(f"{site.url}#/")
    button(page, "Backup").click()


def save(page, site):
    open_backup(page, site)
    with page.expect_download() as saving:
        button(page, "Save a backup").click()
    page.keyboard.press("Escape")
    return saving.value.path().read_bytes()


def restore(page, content, said):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": content}
    page.locator("dialog input[type=file]").set_input_files(file)
    expect(page.locator(".data-outcome")).to_contain_text(said)


def test_a_backup_brings_games_to_another_browser_and_never_undoes_a_move(site, new_page):
    old = new_page()
    seats = ["open", "novice", "novice"]
    ended = sit_down(old, site, "cafe", seats, options=SHORT["cafe"])
    finish_by_api(site, ended, *tokens_of(old))
    expect(old.locator(".table-screen")).to_be_visible()
    table = sit_down(old, site, "zoo", seats, first=0)
    expect(old.locator(".zoo-table")).to_be_visible()
    step(old, make_move)
    wait_for(old, "deciding")
    hand = old.locator(".hand").aria_snapshot()
    old.goto(f"{site.url}#/")
    choose(old, "Bots’ level", "Expert")
    backup = save(old, site)

    new = new_page("phone")
    new.goto(site.url)
    choose(new, "Bots’ level", "Advanced")
    open_backup(new, site)
    restore(new, backup, "2 games added")
    check_screen(new)
    with new.expect_event("load"):
        button(new, "Use the backup’s instead").click()
    expect(new.get_by_role("radio", name="Expert")).to_be_checked()
    expect(new.locator("[data-list=past] .game-row")).to_have_count(1)
    new.goto(f"{site.url}#/table/{table}")
    wait_for(new, "deciding")
    assert new.locator(".hand").aria_snapshot() == hand

    step(new, make_move)
    wait_for(new, "deciding")
    later = save(new, site)
    open_backup(new, site)
    restore(new, backup, "0 games added")
    open_backup(old, site)
    restore(old, later, "1 game added")

    diverged = json.loads(later)
    next(t for t in diverged["tables"] if t["table"] == table)["moves"][0][0] = "1 discard"
    restore(old, json.dumps(diverged).encode(), "1 game has gone differently")


def test_a_file_that_is_no_sound_backup_changes_nothing(site, new_page):
    page, text = new_page(), RELEASED.read_text("utf-8")
    backup = json.loads(text)
    entry = next(key for key in backup["local"] if key.startswith("zoocafe.table."))
    open_backup(page, site)
    before = page.evaluate("({ ...localStorage })")
    for content, said in [
        ("", "not a zoocafe backup"),
        (text[:-40], "damaged"),
        (json.dumps(backup | {"format": 2}), "newer version"),
        (json.dumps(backup | {"tables": [*backup["tables"], {"table": 5}]}), "damaged"),
        ('{"format": 1, "game": "zoo"}', "not a zoocafe backup"),
        (json.dumps(backup | {"local": {entry: '{"tokens": [], "glance": 1}'}}), "damaged"),
    ]:
        restore(page, content.encode(), said)
    assert page.evaluate("({ ...localStorage })") == before
    restore(page, text.replace("\n", "\r\n").encode("utf-16"), "2 games added")


@pytest.mark.parametrize("kept_as", ["file", "database"])
def test_what_the_first_site_stored_opens(site, new_page, kept_as):
    page = new_page()
    if kept_as == "file":
        open_backup(page, site)
        restore(page, RELEASED.read_bytes(), "2 games added")
    else:
        site.files = site.files | {"empty.html": b'<link rel="icon" href="data:,">'}
        page.goto(f"{site.url}empty.html")
        page.evaluate(FIRST_DATABASE, json.loads(RELEASED.read_bytes()))
    page.goto(site.url)
    page.locator("[data-list=past]").get_by_role("link", name="Replay").click()
    expect(page.get_by_label("Point of view")).to_be_visible()
    page.go_back()
    page.locator(".resume a").click()
    assert step(page, make_move) == "deciding"
    expect(page.locator(".table-log")).to_contain_text("You discarded")
