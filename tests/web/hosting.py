"""The static site on a plain file server, for the browser tests and the site benchmark."""

import json
import mimetypes
import subprocess
import sys
import threading
import time
from contextlib import suppress
from fnmatch import fnmatchcase
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import Browser, Page

from zoocafe.site.archives import Files, files_under

SUB_PATH = "/games/zoocafe/"
CHUNK_BYTES = 16_384
Engine = dict[str, tuple[bytes, str | None]]
"""What a device keeps of the engine: each entry's content and tag, by its path."""

ASK = """async ([path, init]) => {
    const { request } = await import("./app/transport.js");
    const response = await request(path, init);
    return [response.status, await response.text()];
}"""
SEND_ENGINE = """async (root) => {
    const cache = await caches.open(`zoocafe ${root} engine`);
    for (const request of await cache.keys()) {
        const kept = await cache.match(request);
        await fetch(request.url, { method: "PUT", headers: kept.headers, body: await kept.blob() });
    }
}"""
TAKE_ENGINE = """async ([root, tags]) => {
    const cache = await caches.open(`zoocafe ${root} engine`);
    for (const [path, ETag] of Object.entries(tags)) {
        const { body } = await fetch(root + path, { cache: "no-store" });
        await cache.put(root + path, new Response(body, { headers: { ETag } }));
    }
}"""

on_both_transports = pytest.mark.parametrize(
    "server", ["server", pytest.param("site", marks=pytest.mark.slow)], indirect=True
)
"""For a test of one device. On the site, no other device can reach its tables."""


def build(folder: Path, *options: str) -> Files:
    command = [sys.executable, "-m", "zoocafe", "site", "--out", str(folder), *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return files_under(folder)


class FileHost:
    """Serves `files` under a sub-path, with no compression and no special headers.

    Requests are cut off here, and not in the browser, whose own switches miss its workers.
    """

    def __init__(self, files: Files) -> None:
        self.files = files
        self.cut = ""
        """A pattern for the paths that get no answer: "*" is as good as offline."""
        self.may_cut = threading.Event()
        """While it is clear, those requests are kept waiting."""
        self.may_cut.set()
        self.bits_per_second = 0
        """Shared by all connections. 0 is no limit."""
        self.sent: list[str] = []
        self.received: Engine = {}
        self._line, self._line_free_at = threading.Lock(), 0.0
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    host._answer(self)

            def do_PUT(self) -> None:
                content = self.rfile.read(int(self.headers["Content-Length"]))
                host.received[self.path.removeprefix(SUB_PATH)] = content, self.headers["ETag"]
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_: object) -> None:
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 64

        self._listener = Listener(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._listener.server_port}{SUB_PATH}"

    def __enter__(self) -> "FileHost":
        threading.Thread(target=self._listener.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.may_cut.set()
        self._listener.shutdown()
        self._listener.server_close()

    def late_bundles_sent(self) -> list[str]:
        bundles = json.loads(self.files["engine/bundles.json"]).items()
        return [name for name, its in bundles if its["late"] and its["file"] in self.sent]

    def _answer(self, request: BaseHTTPRequestHandler) -> None:
        path = request.path.partition("?")[0].removeprefix(SUB_PATH) or "index.html"
        if fnmatchcase(path, self.cut):
            self.may_cut.wait()
            return
        if (content := self.files.get(path)) is None:
            request.send_error(204 if path == "/favicon.ico" else 404)
            return
        self.sent.append(path)
        request.send_response(200)
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        request.send_header("Content-Type", kind)
        request.send_header("Content-Length", str(len(content)))
        request.send_header("Last-Modified", "Mon, 01 Jan 2024 00:00:00 GMT")
        request.end_headers()
        size = CHUNK_BYTES if self.bits_per_second else len(content) + 1
        for start in range(0, len(content), size):
            chunk = content[start : start + size]
            self._wait_for_line(len(chunk))
            request.wfile.write(chunk)

    def _wait_for_line(self, size: int) -> None:
        if self.bits_per_second:
            with self._line:
                # A little slack, or each late wake-up would slow the line for good.
                begins = max(self._line_free_at, time.monotonic() - 0.02)
                self._line_free_at = ends = begins + 8 * size / self.bits_per_second
            time.sleep(max(0, ends - time.monotonic()))


class Site(FileHost):
    """Takes a `Server`'s place in a test. Its `api` is the worker of the latest device."""

    def __init__(self, files: Files, browser: Browser) -> None:
        super().__init__(files)
        self._browser = browser
        transport = httpx.MockTransport(self._ask)
        self.api = httpx.Client(base_url=f"{self.url}api/", transport=transport)

    def give_engine(self, page: Page, engine: Engine) -> None:
        """Start a device as one that has been here before, which saves a test several seconds.

        An empty `engine` is first filled, from a real first visit.
        """
        if not engine:
            with self._browser.new_page() as first:
                first.goto(self.url)
                first.wait_for_function("navigator.serviceWorker.controller", timeout=0)
                first.evaluate(SEND_ENGINE, self.url)
            engine |= self.received
        self.files = self.files | {path: content for path, (content, _) in engine.items()}
        page.goto(f"{self.url}art/logo.svg")
        page.evaluate(TAKE_ENGINE, [self.url, {path: tag for path, (_, tag) in engine.items()}])
        page.goto("about:blank")

    def _tab(self) -> Page:
        device = self._browser.contexts[-1]
        page = device.pages[0] if device.pages else device.new_page()
        if not page.url.startswith(self.url):
            page.goto(self.url)
        return page

    def _ask(self, request: httpx.Request) -> httpx.Response:
        path = str(request.url).removeprefix(f"{self.url}api/")
        init = {"method": request.method, "headers": dict(request.headers)}
        body = {"body": request.content.decode()} if request.content else {}
        status, text = self._tab().evaluate(ASK, [path, init | body])
        return httpx.Response(status, text=text)
