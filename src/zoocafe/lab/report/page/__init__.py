"""A report as one page that needs no other file, no script and no network."""

import base64
import functools
import json
import operator
from pathlib import Path
from typing import Any

import jinja2

from zoocafe.formats.links import rules_link
from zoocafe.lab.report.content import Report
from zoocafe.lab.report.page import charts
from zoocafe.lab.report.page.wording import Wording
from zoocafe.system.cores import DEFAULT_PORT
from zoocafe.text.messages import LANGUAGES

LOCAL_VIEWER = f"http://127.0.0.1:{DEFAULT_PORT}/"
"""Where `zoocafe serve` answers unless it is told otherwise."""
WORKSHOP_VIEWER = "../../../"
"""The home page from `api/lab/RUN/report`, whatever the site's own address."""


def render(report: Report, language: str, viewer: str = LOCAL_VIEWER) -> str:
    """`viewer` is the address of the zoocafe that opens its example games and its changes."""
    words, game = Wording(report, language), report.request.game
    page = templates().get_template("report.html")
    return page.render(
        report=report,
        words=words,
        say=words.say,
        language=language,
        viewer=viewer,
        sections=charts.sections(report),
        tracks=functools.partial(charts.tracks, report),
        curves=charts.curves(report),
        workshop=lambda options: f"{viewer}#/workshop/{game.name}/{rules_link(game, options)}",
    )


def headlines(report: Report) -> list[dict[str, Any]]:
    """The few figures that sum a report up, worded in each language, for the workshop."""
    wordings = {language: Wording(report, language) for language in LANGUAGES}
    flagged, figures = {flag.check.key for flag in report.main.flags}, report.main.figures
    return [
        {
            "measure": key,
            "value": round(figures[key].value, 6),
            "flagged": key in flagged,
            "label": {language: words.label(key) for language, words in wordings.items()},
            "text": {language: w.value(key, figures[key]) for language, w in wordings.items()},
            "range": {language: w.interval(key, figures[key]) for language, w in wordings.items()},
        }
        for key in report.study.headlines
        if key in figures
    ]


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
