"""What every request passes first: its host, its origin and its caller's rate."""

import functools
import ipaddress
from urllib.parse import urlsplit

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zoocafe.server.http.responses import refuse
from zoocafe.tables.limits import Allowance, Caller
from zoocafe.tables.wire.refusals import Refusal
from zoocafe.text.messages import quoted

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; frame-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'"
)
_SAFETY_HEADERS = {
    b"content-security-policy": _POLICY.encode(),
    b"x-content-type-options": b"nosniff",
    b"referrer-policy": b"same-origin",
}
"""A response that sets one of these keeps its own."""
_PROXY_HEADERS = {b"x-forwarded-for", b"forwarded", b"x-real-ip", b"x-forwarded-host"}
_DEFAULT_PORTS = {"http": 80, "https": 443}


class Guard:
    """`private` is for a server on loopback, which no other site's name should lead to."""

    def __init__(
        self, app: ASGIApp, requests: Allowance, public_url: str | None, private: bool
    ) -> None:
        self._app, self._requests, self._private = app, requests, private
        self._public = _site(public_url) if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = list((_SAFETY_HEADERS | dict(message["headers"])).items())
            await send(message)

        app = self._app
        try:
            self._check(scope)
        except Refusal as refusal:
            app = refuse(refusal)
        await app(scope, receive, send_safely if scope["type"] == "http" else send)

    def _check(self, scope: Scope) -> None:
        headers: dict[bytes, bytes] = dict(scope["headers"])
        host = headers.get(b"host", b"localhost").decode("latin-1")
        name, _ = _site(f"http://{host}")
        public = self._public is not None and name == self._public[0]
        # Another site can point its own name at this machine, and so pass for the same origin.
        if self._private and not public and not _is_nobodys_name(name):
            raise Refusal(403, "host", got=quoted(host))
        if b"origin" in headers and scope.get("method") not in ("GET", "HEAD"):
            self._check_origin(headers[b"origin"].decode("latin-1"), host)
        address, loopback = _network_of((scope.get("client") or ("",))[0])
        direct = not public and _PROXY_HEADERS.isdisjoint(headers)
        scope["caller"] = caller = Caller(address, loopback and direct)
        if scope["path"].startswith("/api/"):
            self._requests.spend(caller)

    def _check_origin(self, origin: str, host: str) -> None:
        # The scheme is the origin's own, since a proxy may have taken TLS off.
        site, scheme = _site(origin), origin.partition(":")[0]
        if not site[0] or site not in (self._public, _site(f"{scheme}://{host}")):
            raise Refusal(403, "origin", got=quoted(origin))


def _site(url: str) -> tuple[str, int | None]:
    """A URL's host and port; an empty host if it has none."""
    try:
        parts = urlsplit(url)
        return parts.hostname or "", parts.port or _DEFAULT_PORTS.get(parts.scheme)
    except ValueError:
        return "", None


def _is_nobodys_name(name: str) -> bool:
    """An address, or a name that can't be bought."""
    return (
        "." not in name
        or name.replace(".", "").isdecimal()
        or name.endswith((".localhost", ".local"))
    )


@functools.lru_cache(4096)
def _network_of(client: str) -> tuple[str, bool]:
    """The address that limits count by, and whether it is loopback."""
    try:
        address = ipaddress.ip_address(client)
    except ValueError:
        return client, False
    if isinstance(address, ipaddress.IPv6Address):
        if address.ipv4_mapped:
            return _network_of(str(address.ipv4_mapped))
        # One household has a whole /64.
        return address.packed[:8].hex(), address.is_loopback
    return client, address.is_loopback
