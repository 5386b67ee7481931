"""Browsers that are old, or that have ways of their own."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from screens import check_screen

ROOT = Path(__file__).parents[2]
SOURCE = ROOT / "src" / "zoocafe"
PREFIXED = (
    "backdrop-filter",
    "box-decoration-break",
    "hyphens",
    "initial-letter",
    "line-clamp",
    "mask",
    "print-color-adjust",
    "text-size-adjust",
    "user-select",
)
"""Some browser that we support knows each of these only with `-webkit-`."""
WITHOUT_CSS = "const asks = CSS.supports; CSS.supports = (...q) => !/%s/.test(q) && asks(...q)"
AGEINGS = {
    "iOS 15": "delete AbortSignal.timeout",
    "Safari 16.1": WITHOUT_CSS % "color-mix",
    "Firefox 124": "delete Intl.Segmenter",
    "Internet Explorer": "delete window.CSS",
}
# Safari 16.2 has no `userActivation`, and only a touch ends an interruption.
IOS_AUDIO = """
    delete Navigator.prototype.userActivation;
    Object.assign(window, { notes: 0, interrupted: false, waiting: [] });
    OscillatorNode.prototype.start = () => notes++;
    OscillatorNode.prototype.stop = () => {};
    window.AudioContext = class extends AudioContext {
        get state() { return interrupted ? "interrupted" : "running" }
        resume() {
            const resumed = new Promise((resolve) => waiting.push(resolve));
            if (window.event?.type === "click") interrupted = false;
            if (!interrupted) for (const resolve of waiting.splice(0)) resolve();
            return resumed;
        }
    };
"""


def test_a_property_that_needs_a_prefix_has_its_twin():
    wanted = re.compile(rf"(?<![\w-])(?:{'|'.join(PREFIXED)}): [^;]+;")
    uses = [
        (f"{path.name}: {declaration}", f"-webkit-{declaration}" in block)
        for path in SOURCE.rglob("*.css")
        for block in path.read_text("utf-8").split("}")
        for declaration in wanted.findall(block)
    ]
    assert uses
    assert [use for use, has_twin in uses if not has_twin] == []


def test_every_late_import_waits_its_turn():
    late = re.compile(r"(inTurn\(\(\) => )?\bimport\((?!\))")
    in_workers = ("bundles.js", "python.js")  # What these import awaits no styles.
    uses = [
        (f"{path.name}: {line.strip()}", bool(turn))
        for path in SOURCE.rglob("*.js")
        if path.name not in in_workers
        for line in path.read_text("utf-8").splitlines()
        if "@" not in line  # JSDoc imports types in the same way.
        for turn in late.findall(line)
    ]
    assert uses
    assert [use for use, waits in uses if not waits] == []


def test_the_check_has_no_syntax_that_an_old_browser_would_stop_at():
    script = (SOURCE / "web" / "app" / "browser-check.js").read_text("utf-8")
    assert not re.findall(r"=>|`|\?[.?]|\.\.\.|,\s*\)|catch \{|\b(?:const|let|import)\b", script)


@pytest.mark.parametrize("document", ["README.md", "README.ja.md", "docs/playing.md"])
def test_the_documents_name_the_versions_that_the_page_does(document):
    def versions(path):
        return set(re.findall(r"(Safari|Chrome|Firefox)(?: or Edge)? (\d+(?:\.\d)?)", path))

    page = versions((SOURCE / "web" / "index.html").read_text("utf-8"))
    assert len(page) == 3
    assert page <= versions((ROOT / document).read_text("utf-8"))


@pytest.mark.parametrize("age", AGEINGS)
def test_an_old_browser_says_so_and_tries_no_further(new_page, server, age):
    page, asked = new_page("phone"), []
    page.add_init_script(AGEINGS[age])
    page.on("request", lambda request: asked.append(request.url))
    page.goto(server.url)
    page.evaluate("import('./app/main.js').then(() => {})")  # It has run to its end.

    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    expect(page.get_by_role("alert")).to_contain_text("このブラウザーは古いため")
    expect(page.locator("#unreachable")).to_be_hidden()
    assert not [url for url in asked if "/api/" in url]
    if age == "iOS 15":
        check_screen(page)


def test_sound_comes_back_after_ios_interrupts_it(new_page, server):
    page = new_page("phone")
    page.add_init_script(IOS_AUDIO)
    page.clock.install()
    page.goto(server.url)
    heading = page.get_by_role("heading", name="Pull up a chair")

    def notes_after_a_sound():
        page.evaluate("import('./kit/sound.js').then(({ sound }) => sound('tap'))")
        return page.evaluate("notes")

    assert notes_after_a_sound() == 0
    heading.tap()
    assert notes_after_a_sound() == 1
    page.evaluate("interrupted = true")
    assert notes_after_a_sound() == 1
    page.clock.fast_forward(5000)
    heading.tap()
    assert notes_after_a_sound() == 2, "the sound that was missed is dropped"
