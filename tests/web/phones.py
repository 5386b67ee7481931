"""One phone-sized page in Chromium, Firefox or WebKit, driven in the same way in each.

    with open_phone("webkit") as phone:
        phone.open(url)
        phone.click("[data-game=zoo] button")
        assert not phone.errors()

Each is the system's own browser, and nothing is downloaded. Tests that need only Chromium use
Playwright's richer pages instead (`new_page` in `conftest.py`).
"""

import base64
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from harness import NoBrowserError, launch_chromium
from PIL import ImageGrab
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from websockets.sync.client import connect

WIDTH, HEIGHT = 360, 640
PATIENCE_SECONDS = 60
# A new profile would otherwise fetch Mozilla's settings and experiments.
FIREFOX_SETTINGS = """
user_pref("app.normandy.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
"""
# MiniBrowser's toolbar would otherwise keep its window wider than a phone.
NARROW_TOOLBAR = "* { min-width: 0; margin: 0; padding: 0; }"

# Cards overlap, so the middle of one may belong to its neighbour.
FREE_POINT = """(selector, text) => {
    for (const target of document.querySelectorAll(selector)) {
        if (!target.textContent.includes(text)) continue;
        const moving = (animation) => animation.effect.target.contains(target)
            && animation.playState === "running"
            && animation.effect.getComputedTiming().endTime < Infinity;
        if (document.getAnimations().some(moving)) return null;
        for (const block of ["nearest", "center"]) {
            target.scrollIntoView({ block });
            const { x, y, width, height } = target.getBoundingClientRect();
            for (const down of [0.5, 0.2]) for (const across of [0.5, 0.25, 0.1]) {
                const point = [x + width * across, y + height * down].map(Math.round);
                if (target.contains(document.elementFromPoint(...point))) return point;
            }
        }
    }
    return null;
}"""

TAKE_ERRORS = """() => {
    if (!window.pageErrors) {
        window.pageErrors = [];
        const note = (...parts) => pageErrors.push(parts.join(" "));
        console.error = note;
        addEventListener("error", ({ message, target }) => note(message ?? target.outerHTML), true);
        addEventListener("unhandledrejection", ({ reason }) => note(reason, reason?.stack));
        addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
    }
    return pageErrors.splice(0);
}"""


class Phone(ABC):
    @abstractmethod
    def open(self, url: str) -> None: ...

    @abstractmethod
    def evaluate(self, expression: str) -> str:
        """The string that an expression promises."""

    @abstractmethod
    def click_at(self, x: int, y: int) -> None: ...

    @abstractmethod
    def type(self, text: str) -> None: ...

    @abstractmethod
    def screenshot(self) -> bytes:
        """A PNG."""

    @abstractmethod
    def print(self) -> bytes:
        """A PDF, with the browser's usual print settings."""

    @abstractmethod
    def errors(self) -> list[str]:
        """Every exception that nothing caught, and every error on the console."""

    def run(self, function: str, *arguments: Any) -> Any:
        """Call a JavaScript function, which may be async. Only JSON goes in and comes out."""
        call = f"({function})(...{json.dumps(arguments)})"
        return json.loads(self.evaluate(f"(async () => JSON.stringify(await {call} ?? null))()"))

    def poll(self, look: Callable[[], Any], what: object) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := look()):
            if time.monotonic() > deadline:
                page = self.run("() => document.body.innerText")
                raise TimeoutError(f"waiting for {what}\nerrors: {self.errors()}\n{page}")
            time.sleep(0.1)
        return found

    def wait_until(self, function: str, *arguments: Any) -> Any:
        return self.poll(lambda: self.run(function, *arguments), arguments or function)

    def reload(self) -> None:
        url = self.run("() => location.href")
        self.open("about:blank")
        self.open(url)

    def has(self, selector: str) -> bool:
        return self.run("(selector) => !!document.querySelector(selector)", selector)

    def wait_for(self, selector: str) -> str:
        """Wait until something with text in it matches, and give that text."""
        return self.wait_until("(s) => document.querySelector(s)?.innerText", selector)

    def click(self, selector: str, text: str = "") -> None:
        """Click the first match that holds the text, once a finger could reach it."""
        self.click_at(*self.wait_until(FREE_POINT, selector, text))


class Chromium(Phone):
    def __init__(self, _folder: Path, closing: ExitStack) -> None:
        browser = launch_chromium(closing.enter_context(sync_playwright()))
        closing.callback(browser.close)
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        self._page, self._errors = page, []
        page.on("pageerror", lambda error: self._errors.append(error.stack or error.message))
        page.on("console", lambda line: line.type == "error" and self._errors.append(line.text))

    def open(self, url):
        self._page.goto(url)

    def evaluate(self, expression):
        return self._page.evaluate(expression)

    def click_at(self, x, y):
        self._page.mouse.click(x, y)

    def type(self, text):
        self._page.keyboard.type(text)

    def screenshot(self):
        return self._page.screenshot()

    def print(self):
        return self._page.pdf(prefer_css_page_size=True)

    def errors(self):
        self.evaluate("''")  # Events arrive only during a call.
        return self._errors


class Firefox(Phone):
    """Over WebDriver BiDi. Selenium would need geckodriver, and Playwright its own Firefox."""

    def __init__(self, folder: Path, closing: ExitStack) -> None:
        program = _find("firefox-esr", "firefox-esr", "firefox")
        (folder / "user.js").write_text(FIREFOX_SETTINGS)
        environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
        command = [program, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        log = folder / "firefox.log"
        with log.open("wb") as output:
            _start(command, closing, stdout=output, stderr=output, env=environment)
        address = _await_line(log, r"ws://127\.0\.0\.1:\d+(?=\s)")
        self._socket = closing.enter_context(
            connect(f"{address}/session", max_size=None, proxy=None, ping_interval=None)
        )
        self._ids, self._errors = itertools.count(), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._page = self._send("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", viewport={"width": WIDTH, "height": HEIGHT})

    def _send(self, method: str, **params: Any) -> dict[str, Any]:
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(2 * PATIENCE_SECONDS))).get("id") != asked:
            if answer.get("params", {}).get("level") == "error":
                self._errors.append(answer["params"]["text"])
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]

    def _ask(self, method: str, **params: Any) -> dict[str, Any]:
        return self._send(method, context=self._page, **params)

    def _act(self, device: str, *actions: dict[str, Any]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self._ask("input.performActions", actions=[source])

    def open(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        """Firefox now and then drops a navigation that follows one to about:blank at once."""
        self._ask("browsingContext.reload", wait="complete")

    def evaluate(self, expression):
        how = {"target": {"context": self._page}, "awaitPromise": True}
        answer = self._send("script.evaluate", expression=expression, **how)
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return answer["result"]["value"]

    def click_at(self, x, y):
        press = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._act("pointer", {"type": "pointerMove", "x": x, "y": y}, *press)

    def type(self, text):
        strokes = itertools.product(text, ("keyDown", "keyUp"))
        self._act("key", *({"type": kind, "value": key} for key, kind in strokes))

    def screenshot(self):
        return base64.b64decode(self._ask("browsingContext.captureScreenshot")["data"])

    def print(self):
        return base64.b64decode(self._ask("browsingContext.print")["data"])

    def errors(self):
        self.evaluate("''")  # Events arrive only during a call.
        return self._errors


class WebKit(Phone):
    """WebKitGTK's MiniBrowser, which has Safari's engine. It needs a display, so it gets one."""

    def __init__(self, folder: Path, closing: ExitStack) -> None:
        program, xvfb = _find("webkit2gtk-driver", "WebKitWebDriver"), _find("xvfb", "Xvfb")
        display, self._errors = folder / "display", []
        with display.open("wb") as output:
            _start([xvfb, "-displayfd", "1", "-screen", "0", "1024x768x24"], closing, stdout=output)
        self._display = ":" + _await_line(display, r"\d+(?=\n)")
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0" / "gtk.css").write_text(NARROW_TOOLBAR)
        environment = os.environ | {
            "DISPLAY": self._display,
            "GDK_BACKEND": "x11",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            "XDG_CONFIG_HOME": str(folder),
        }
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit*/MiniBrowser")))
        options.add_argument("--automation")
        service = webdriver.WebKitGTKService(program, env=environment)
        self._driver = closing.enter_context(webdriver.WebKitGTK(options, service))
        self._toolbar = self.run("() => outerHeight - innerHeight")
        self._driver.set_window_rect(0, 0, WIDTH, HEIGHT + self._toolbar)
        self.wait_until("(w, h) => innerWidth === w && innerHeight === h", WIDTH, HEIGHT)

    def open(self, url):
        self.errors()
        self._driver.get(url)
        self.errors()

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def click_at(self, x, y):
        actions = ActionBuilder(self._driver, duration=0)
        actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        self._driver.switch_to.active_element.send_keys(text)

    def screenshot(self):
        """Taken from the display, since the driver's own command never answers."""
        self.run("async () => { for (const _ of [1, 2]) await new Promise(requestAnimationFrame) }")
        page, png = (0, self._toolbar, WIDTH, self._toolbar + HEIGHT), io.BytesIO()
        ImageGrab.grab(page, xdisplay=self._display).save(png, "png")
        return png.getvalue()

    def print(self):
        raise NotImplementedError("WebKitGTK's driver has no command to print")

    def errors(self):
        """The driver reports none, so the page collects them, from when it has loaded."""
        self._errors += self.run(TAKE_ERRORS)
        return self._errors


ENGINES = {"chromium": Chromium, "firefox": Firefox, "webkit": WebKit}


@contextmanager
def open_phone(engine: str) -> Iterator[Phone]:
    """A browser that has stored nothing yet. Raises `NoBrowserError` if it isn't installed."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, ExitStack() as closing:
        yield ENGINES[engine](Path(folder), closing)


def _find(package: str, *names: str) -> str:
    for path in filter(None, map(shutil.which, names)):
        return path
    raise NoBrowserError(f"{names[0]} is not on PATH. On Debian: apt-get install {package}")


def _start(command: list[Any], closing: ExitStack, **how: Any) -> None:
    process = closing.enter_context(subprocess.Popen(command, **how))
    closing.callback(process.terminate)


def _await_line(log: Path, pattern: str) -> str:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := re.search(pattern, said := log.read_text("utf-8", "replace"))):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{log.name} never matched {pattern}:\n{said}")
        time.sleep(0.05)
    return found[0]
