"""Bundles that are fetched when they are first wanted."""

import importlib

import zoocafe_browser as browser
from pyodide.ffi import JsException

from zoocafe.tables.wire.refusals import Refusal


async def need(bundle: str) -> None:
    """Make a bundle's modules importable. `site/bundles.py` names the bundles."""
    try:
        await browser.load(bundle)
    except JsException as error:
        if error.message == "replaced":
            raise Refusal(424, "site.replaced") from None
        raise Refusal(503, "site.download") from None
    importlib.invalidate_caches()


def bundle_for(error: ImportError) -> str | None:
    """The bundle that may have the missing module, unless that one is here already."""
    bundle: str | None = browser.missingBundle((error.name or "").partition(".")[0])
    return bundle
