"""Responses: compressed where that pays, and cached only when they can't go stale."""

import base64
import functools
import gzip
import hashlib

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from zoocafe.api.routing import JSON, File
from zoocafe.tables.wire.refusals import explain, status_of
from zoocafe.text.messages import Problem

_GZIPPED = {"content-encoding": "gzip", "vary": "accept-encoding"}
_NO_STORE = {"cache-control": "no-store"}
_WORTH_ZIPPING = 4_096
_REFUSAL_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "1"}}


def respond(file: File, request: Request) -> Response:
    body, headers = file.content, _NO_STORE
    takes_gzip = "gzip" in request.headers.get("accept-encoding", "")
    if file.fixed:
        tag, zipped = _tag_and_gzip(body)
        headers = {"etag": f"W/{tag}", "cache-control": "no-cache"}  # Checked on every load.
        if tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, headers)
        if takes_gzip:
            body, headers = zipped, headers | _GZIPPED
        return Response(body, 200, headers, file.media_type)
    if file.media_type == "text/html":
        headers = headers | {"content-security-policy": _policy(file.script)}
    if takes_gzip and len(body) > _WORTH_ZIPPING:
        body, headers = gzip.compress(body, 1, mtime=0), headers | _GZIPPED
    return Response(body, 200, headers, file.media_type)


def refuse(problem: Problem) -> Response:
    headers = _NO_STORE | _REFUSAL_HEADERS.get(status := status_of(problem), {})
    return Response(to_json(explain(problem)), status, headers, JSON)


@functools.lru_cache(512)
def _tag_and_gzip(content: bytes) -> tuple[str, bytes]:
    return f'"{hashlib.sha256(content).hexdigest()[:20]}"', gzip.compress(content, mtime=0)


def _policy(script: str) -> str:
    """For a self-contained page, which may style itself but load nothing."""
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    allowed = f"'sha256-{digest}'" if script else "'none'"
    return (
        f"default-src 'none'; script-src {allowed}; style-src 'unsafe-inline'; img-src data:; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
    )
