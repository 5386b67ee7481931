import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack

import pytest
from harness import SIZES, NoBrowserError, Server, launch_chromium
from hosting import Engine, Site, build
from phones import ENGINES, Phone, open_phone
from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

from zoocafe.site.archives import Files

PATIENCE_MS = 60_000
NETWORK_NOISE = ("Failed to load resource", "WebSocket connection to")

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def http_server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def site_files(tmp_path_factory: pytest.TempPathFactory) -> Files:
    return build(tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def site_engine() -> Engine:
    return {}


@pytest.fixture
def site(site_files: Files, browser: Browser) -> Iterator[Site]:
    with Site(site_files, browser) as running:
        yield running


@pytest.fixture
def server(request: pytest.FixtureRequest) -> Iterator[Server | Site]:
    """A test that is marked `@on_both_transports` gets the static site too."""
    if getattr(request, "param", "server") == "server":
        yield request.getfixturevalue("http_server")
        return
    site = request.getfixturevalue("site")
    yield site
    late = site.late_bundles_sent()
    assert not late, f"play wanted {late}, so it would fail offline"


# Playwright keeps an event loop running, which must be gone before other tests start theirs.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        try:
            chromium = launch_chromium(playwright)
        except NoBrowserError as error:
            pytest.fail(str(error), pytrace=False)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(request: pytest.FixtureRequest, browser: Browser) -> Iterator[Callable[..., Page]]:
    """Opens blank pages, each on a device of its own.

    The test fails on any console error, which a missing translation also is, and on any request
    to another site. `failing_requests` allows only the browser's own notes of a failed request.
    """
    faults: list[str] = []
    server = request.getfixturevalue("server") if "server" in request.fixturenames else None

    def open_page(
        size: str = "desktop",
        language: str = "en",
        theme: str = "light",
        speed: str = "instant",
        failing_requests: bool = False,
    ) -> Page:
        # Drawing frames is most of a test's time on a machine with no GPU.
        motion = "reduce" if speed == "instant" else "no-preference"
        context = browser.new_context(
            **SIZES[size], locale=language, color_scheme=theme, reduced_motion=motion
        )
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(
            f"try {{ localStorage['zoocafe.settings'] ??= '{json.dumps({'speed': speed})}' }}"
            " catch {}"
        )
        page = context.new_page()
        if isinstance(server, Site):
            server.give_engine(page, request.getfixturevalue("site_engine"))

        def on_console(message: ConsoleMessage) -> None:
            excused = failing_requests and message.text.startswith(NETWORK_NOISE)
            if message.type == "error" and not excused:
                faults.append(f"{message.text} ({message.location['url']})")

        def on_request(url: str) -> None:
            if not url.startswith(("http://127.0.0.1:", "ws://127.0.0.1:", "blob:", "data:")):
                faults.append(f"a request to {url}")

        page.on("console", on_console)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("request", lambda sent: on_request(sent.url))
        page.on("websocket", lambda socket: on_request(socket.url))
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert not faults, "\n".join(faults)


@pytest.fixture(params=ENGINES)
def phone(request: pytest.FixtureRequest) -> Iterator[Phone]:
    """Runs a test in each browser, and fails it on any page error.

    Playwright can't start twice, so a module uses either this or `new_page`.
    """
    with ExitStack() as closing:
        try:
            opened = closing.enter_context(open_phone(request.param))
        except NoBrowserError as error:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
        yield opened
        assert not opened.errors(), "\n".join(opened.errors())
