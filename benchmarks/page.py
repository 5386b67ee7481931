"""The weight of the first page, and the time from a tap to its answer on the screen.

    python run.py bench page

It drives Chromium at phone size against a real server on loopback, with the cache empty and cards
moving at normal speed. A time runs from the tap's own timestamp to the end of the first frame that
shows the change.
"""

import math
import platform
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "web"))

from harness import SIZES, Server, launch_chromium
from people import GAMES, button, driver_of
from screens import SETTLED, step, wait_for

TARGET_KB = 300
TARGET_MS = 100
MOVES = 25

WEIGH = """() => {
    const all = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
    const kb = (size) => all.reduce((sum, entry) => sum + entry[size], 0) / 1000;
    return [all.length, kb("transferSize"), kb("decodedBodySize")];
}"""

# A move has been answered when the log tells of it, which takes the server's word.
STOPWATCH = """() => {
    window.times = { tap: [], move: [] };
    const time = (kind, tap, watched, changes) => {
        const observer = new MutationObserver(() => {
            observer.disconnect();
            requestAnimationFrame(() => {
                const { port1, port2 } = new MessageChannel();
                port1.onmessage = () => times[kind].push(performance.now() - tap.timeStamp);
                port2.postMessage(null);
            });
        });
        observer.observe(watched, changes);
    };
    const screen = document.querySelector(".table-screen");
    const everything = { subtree: true, childList: true, attributes: true };
    addEventListener("click", (tap) => tap.isTrusted && time("tap", tap, screen, everything), true);
    const onMove = (tap) => {
        const moved = tap.isTrusted && screen.dataset.state === "waiting";
        if (moved) time("move", tap, screen.querySelector(".story"), { childList: true });
    };
    addEventListener("click", onMove);
}"""
SKIP = "document.querySelector('.status [data-icon=skip]')?.parentNode.click()"


def open_home(browser: Browser, server: Server, language: str = "en") -> Page:
    page = browser.new_context(**SIZES["phone"], locale=language).new_page()
    page.goto(server.url, wait_until="networkidle")
    return page


def report_weight(name: str, page: Page) -> None:
    page.wait_for_load_state("networkidle")
    files, sent, unpacked = page.evaluate(WEIGH)
    print(f"{name:<34}{files:>6}{sent:>10.0f}{unpacked:>13.0f}")


def start_game(page: Page, game: str) -> None:
    button(page.locator(f"[data-game={game}]"), "Play now").tap()
    wait_for(page)


def time_taps(page: Page, game: str) -> dict[str, list[float]]:
    """Play some moves, over several games if need be, skipping the bots' animations."""
    times: dict[str, list[float]] = {"tap": [], "move": []}
    while len(times["move"]) < MOVES:
        page.evaluate(STOPWATCH)
        while (state := wait_for(page, *SETTLED, "animating")) != "over":
            if state == "animating":
                page.wait_for_timeout(300)
                page.evaluate(SKIP)
            else:
                step(page, driver_of(game))
        for kind, found in page.evaluate("times").items():
            times[kind] += found
        page.goto(page.url.partition("#")[0])
        start_game(page, game)
    return times


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch_chromium(playwright)
        print(f"Chromium {browser.version} on {platform.platform()}\n")
        print(f"{f'Weight (target {TARGET_KB} KB)':<34}{'files':>6}{'KB sent':>10}  KB unpacked")
        for language in ("en", "ja"):
            page = open_home(browser, server, language)
            report_weight(f"first page, {language}", page)
            page.close()
        times = {}
        for game in GAMES:
            page = open_home(browser, server)
            start_game(page, game)
            report_weight(f"first page and the {game} table", page)
            times[game] = time_taps(page, game)
            page.close()
        browser.close()
    print(f"\n{f'ms (target {TARGET_MS})':<34}{'count':>6}{'median':>8}{'95%':>6}{'worst':>7}")
    for game, kinds in times.items():
        for kind, name in (("tap", "any tap to its answer"), ("move", "move saved and shown")):
            taken = sorted(kinds[kind])
            middle, high = statistics.median(taken), taken[math.ceil(len(taken) * 0.95) - 1]
            print(
                f"{f'{game}: {name}':<34}{len(taken):>6}{middle:>8.0f}{high:>6.0f}{taken[-1]:>7.0f}"
            )


if __name__ == "__main__":
    main()
