"""A report as one page that needs no other file, no script and no network."""

import base64
import functools
import json
import operator
from pathlib import Path
from typing import Any

import jinja2

from zoocafe.lab.report.content import Report
from zoocafe.lab.report.page import charts
from zoocafe.lab.report.page.wording import Wording
from zoocafe.system.cores import DEFAULT_PORT

LOCAL_VIEWER = f"http://127.0.0.1:{DEFAULT_PORT}/"
"""Where `zoocafe serve` answers unless it is told otherwise."""
WORKSHOP_VIEWER = "../../../"
"""The home page from `api/lab/RUN/report`, whatever the site's own address."""


def render(report: Report, language: str, viewer: str = LOCAL_VIEWER) -> str:
    """`viewer` is the address of the server whose replay viewer opens the example games."""
    words = Wording(report, language)
    page = templates().get_template("report.html")
    return page.render(
        report=report,
        words=words,
        say=words.say,
        language=language,
        viewer=viewer,
        sections=charts.sections(report),
        tracks=functools.partial(charts.tracks, report),
    )


def _packed(record: dict[str, Any], *, for_address: bool = False) -> str:
    data = json.dumps(record, separators=(",", ":")).encode()
    return (base64.urlsafe_b64encode if for_address else base64.b64encode)(data).decode()


@functools.cache
def templates() -> jinja2.Environment:
    loaded = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    loaded.filters["packed"] = _packed
    loaded.tests["contains"] = operator.contains
    return loaded
