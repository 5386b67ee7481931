"""The static site's compiled code against native: `expert`'s moves, and the lab's reports.

    python run.py bench wasm [PART ...]

The parts are `expert`, `quick` and `standard`. It builds the site, and drives Chromium. A move's
time is processor time, for the same moves in both. A report's runs from the tap on a first visit.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))

import expert_moves
from harness import launch_chromium
from hosting import FileHost, build
from people import GAMES, button, choose
from site_python import SitePython

TARGET_RATIO, TARGET_SECONDS, TARGET_MB = 2.5, 60, 14
LONGEST_MS = 1_800_000


def pages_cpu_seconds(browser: Browser) -> float:
    """A page's workers are threads of its process."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(each["cpuTime"] for each in processes if each["type"] == "renderer")


def timed(clock: Callable[[], float], work: Callable[[], object]) -> tuple[object, float]:
    began = clock()
    return work(), clock() - began


def expert(
    browser: Browser, host: FileHost, slowed: Callable[[], AbstractContextManager] = nullcontext
) -> None:
    with browser.new_page() as page:
        python = SitePython(page, host.url, expert_moves)
        for game in GAMES:
            python.evaluate(f"expert_moves.moves({game!r}, 1)")
            expert_moves.moves(game, 1)
            in_browser = partial(python.evaluate, f"expert_moves.moves({game!r})")
            with slowed():
                began = time.monotonic()
                found, wasm = timed(partial(pages_cpu_seconds, browser), in_browser)
                waited = time.monotonic() - began
            wanted, native = timed(time.process_time, partial(expert_moves.moves, game))
            if found != wanted:
                raise SystemExit(f"{game}: the browser chose other moves.")
            ms = 1000 / expert_moves.POSITIONS
            print(
                f"{game:<5} expert: {wasm * ms:.0f} ms a move, and {native * ms:.0f} ms native: "
                f"{wasm / native:.2f}× (target {TARGET_RATIO}×); {waited * ms:.0f} ms by the clock"
            )


def report(depth: str, browser: Browser, host: FileHost) -> None:
    for game in GAMES:
        host.sent.clear()
        with browser.new_page() as page:
            page.set_default_timeout(LONGEST_MS)
            page.goto(f"{host.url}#/workshop/{game}")
            choose(page, "Depth", depth)
            began, cpu = time.monotonic(), pages_cpu_seconds(browser)
            button(page, "Run the lab").click()
            page.get_by_text("The report is ready").wait_for()
            seconds, cpu = time.monotonic() - began, pages_cpu_seconds(browser) - cpu
        megabytes = sum(len(host.files[path]) for path in host.sent) / 1e6
        target = f", target {TARGET_SECONDS} s" if depth == "Quick" else ""
        print(
            f"{game:<5} {depth.lower()} report: {seconds:.0f} s ({cpu:.0f} s of processor time"
            f"{target}); {megabytes:.1f} MB sent in all (target {TARGET_MB} MB)"
        )


PARTS = {
    "expert": expert,
    "quick": partial(report, "Quick"),
    "standard": partial(report, "Standard"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        files = build(Path(scratch))
    with FileHost(files) as file_host, sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        for name in sys.argv[1:] or PARTS:
            PARTS[name](chromium, file_host)
