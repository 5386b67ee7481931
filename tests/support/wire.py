"""Holding real answers to the types that their routes declare."""

import re
import runpy
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter

from zoocafe.api.routes import ROUTES
from zoocafe.tables.wire.answers import Refused

DESCRIBER = runpy.run_path(str(Path(__file__).parents[2] / ".ci/describe_wire.py"))
_PATTERNS = {
    route: re.compile("/api/" + re.sub(r"\{\w+\}", "[^/]+", route.path)) for route in ROUTES
}
_adapter = cache(TypeAdapter)


def check(kind, content):
    """A key that is missing, undeclared or of another type fails."""
    _adapter(kind).validate_json(content, strict=True, extra="forbid")


def check_response(response):
    request = response.request
    for route, pattern in _PATTERNS.items():
        if route.method == request.method and pattern.fullmatch(request.url.path):
            kind = DESCRIBER["answer_type"](route) if response.is_success else Refused
            if kind and (content := response.read()):
                check(kind, content)
