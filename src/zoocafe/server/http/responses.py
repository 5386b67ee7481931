"""Responses in JSON, and whole pages."""

import gzip
from typing import Any

import orjson
from starlette.requests import Request
from starlette.responses import Response

from zoocafe.tables.wire.refusals import explain, status_of
from zoocafe.text.messages import Problem

GZIPPED = {"content-encoding": "gzip", "vary": "accept-encoding"}
_WORTH_ZIPPING = 4_096
_REFUSAL_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def answer(content: Any, status: int = 200, to: Request | None = None) -> Response:
    """Give `to` where the content may be long, and it is compressed if the caller takes that."""
    headers = _REFUSAL_HEADERS.get(status, {})
    return _response(orjson.dumps(content), status, headers, "application/json", to)


def whole_page(page: bytes, to: Request, script: str = "'none'") -> Response:
    """A self-contained page, which may style itself but load nothing."""
    policy = (
        f"default-src 'none'; script-src {script}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
    return _response(page, 200, {"content-security-policy": policy}, "text/html", to)


def _response(
    body: bytes, status: int, headers: dict[str, str], media_type: str, to: Request | None
) -> Response:
    headers = headers | {"cache-control": "no-store"}
    if to and len(body) > _WORTH_ZIPPING and takes_gzip(to):
        body, headers = gzip.compress(body, 1, mtime=0), headers | GZIPPED
    return Response(body, status, headers, media_type)


def refuse(problem: Problem) -> Response:
    return answer(explain(problem), status_of(problem))
