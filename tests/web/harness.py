"""A real server and a real Chromium, for the browser tests and the page benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
from playwright.sync_api import Browser, BrowserContext, Error, Playwright

CHROMIUM_SETTING = "ZOOCAFE_CHROMIUM"
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
# Chromium builds its address bar as a hidden page in every window, for a second of CPU each time.
# It heeds only the last list of features, so what Playwright turns off is repeated after those.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,"
    "AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "ThirdPartyStoragePartitioning"
)
FLAGS = ("--disable-gpu", "--disable-quic", f"--disable-features={FEATURES_OFF}")
FIRST_COMPILE_SECONDS = 400
SIZES = {
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1440, "height": 900}},
}


class NoBrowserError(Exception):
    pass


def launch_chromium(
    playwright: Playwright, profile: str | None = None, **device: object
) -> Browser | BrowserContext:
    """The Chromium that the setting names, or the one on PATH, or else Playwright's own.

    With a `profile` it is one device, whose data is in that folder; "" makes a temporary one.
    """
    chromium = playwright.chromium
    path = os.environ.get(CHROMIUM_SETTING) or next(
        filter(None, map(shutil.which, CHROMIUM_NAMES)), None
    )
    if path is None and not Path(chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    try:
        if profile is None:
            return chromium.launch(executable_path=path, args=FLAGS)
        how = {"executable_path": path, "args": FLAGS, **device}
        return chromium.launch_persistent_context(profile, **how)
    except Error as error:
        raise NoBrowserError(
            f"The browser tests need Chromium, and {path or 'the copy that Playwright installs'} "
            f"won't start ({error.message.splitlines()[0]}). Install Chromium or Chrome, and put "
            f"it on PATH or set {CHROMIUM_SETTING} to its path."
        ) from None


class Server:
    """`zoocafe serve` in a process of its own, which can be killed and started again."""

    def __init__(self, folder: Path) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}/"
        self.api = httpx.Client(base_url=f"{self.url}api/", timeout=60, trust_env=False)
        self._folder = folder
        self._log = folder / "server.log"

    def start(self) -> None:
        command = [sys.executable, "-m", "zoocafe", "serve", "--no-browser"]
        command += ["--port", str(self.port), "--data", str(self._folder / "data")]
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        deadline = time.monotonic() + FIRST_COMPILE_SECONDS
        while not self._is_ready():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"no server:\n{self._log.read_text('utf-8', 'replace')}")
            time.sleep(0.1)

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> "Server":
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.api.close()
        self.kill()

    def _is_ready(self) -> bool:
        try:
            return self.api.get(f"{self.url}healthz").status_code == 200
        except httpx.TransportError:
            return False
