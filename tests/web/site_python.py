"""A built site's own Python, in a worker, for tests and benchmarks to run their code in."""

import inspect
import json
from types import ModuleType
from typing import Any

from playwright.sync_api import Page

BLANK = """<link rel="icon" href="data:,">"""
WORKER = """
import { boot } from "%ssite/boot.js";

const started = boot().then(async (pyodide) => {
    await pyodide.pyimport("zoocafe_browser").load("lab");
    return pyodide;
});
onmessage = ({ data: [files, code] }) => started.then((pyodide) => {
    for (const [path, text] of files) pyodide.FS.writeFile(`/app/${path}`, text);
    pyodide.runPython("import importlib, json; importlib.invalidate_caches()");
    return pyodide.runPython(code);
}).then(postMessage, (error) => postMessage(new Error(error.message)));
"""
START = """(script) => {
    const file = new Blob([script], { type: "text/javascript" });
    window.python = new Worker(URL.createObjectURL(file), { type: "module" });
}"""
RUN = """(message) => new Promise((answer, fail) => {
    python.onmessage = ({ data }) => (data instanceof Error ? fail : answer)(data);
    python.onerror = fail;
    python.postMessage(message);
})"""


class SitePython:
    def __init__(self, page: Page, url: str, *modules: ModuleType) -> None:
        """`modules` are of this process, and not shipped. They are copied there and imported."""
        self._page = page
        page.route(url, lambda route: route.fulfill(content_type="text/html", body=BLANK))
        page.goto(url)
        page.evaluate(START, WORKER % url)
        names = [module.__name__ for module in modules]
        files = [(f"{m.__name__.replace('.', '/')}.py", inspect.getsource(m)) for m in modules]
        page.evaluate(RUN, [files, f"import {', '.join(names)}"])

    def evaluate(self, expression: str) -> Any:
        return json.loads(self._page.evaluate(RUN, [[], f"json.dumps({expression})"]))
