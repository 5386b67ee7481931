"""Where the server listens, and how others reach it."""

import contextlib
import errno
import ipaddress
import os
import socket
import sys
from urllib.parse import urlsplit

import ifaddr

from zoocafe.text.messages import Problem, printable, quoted

_STALLED_PEER_MS = 60_000
# Containers, virtual machines and VPNs: a phone on the Wi-Fi is on none of these.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "tap", "wg")
_VIRTUAL_ON_WINDOWS = ("virtual", "vpn")


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        both = family == socket.AF_INET6 and address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Problem("server.start.port", port=port, other=port % 65_535 + 1) from None
        why = printable(getattr(error, "strerror", None) or str(error))
        raise Problem("server.start.listen", host=quoted(host), port=port, why=why) from None
    # asyncio turns Nagle's algorithm off only for sockets that name TCP as their protocol.
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, listener.detach())
    if sys.platform == "linux":
        # Else a peer that never reads could keep a closed socket's last bytes waiting for ever.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_PEER_MS)
    return listener


def trusted_proxies() -> list[str] | str:
    """Whose `X-Forwarded-For` is believed. A socket on `::` sees an IPv4 peer as `::ffff:…`."""
    if (given := os.environ.get("FORWARDED_ALLOW_IPS", "127.0.0.1,::1")) == "*":
        return given
    proxies = [entry.strip() for entry in given.split(",")]
    for entry in tuple(proxies):
        with contextlib.suppress(ValueError):
            network = ipaddress.IPv4Network(entry)
            proxies.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return proxies


def own_url(host: str, port: int) -> str:
    """The address for a browser on this machine."""
    return _url("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port)


def lan_urls(host: str, port: int) -> list[str]:
    """The addresses that other devices may reach, the likeliest first."""
    if not (address := ipaddress.ip_address(host)).is_unspecified:
        return [] if address.is_loopback else [_url(host, port)]
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
        for ip in (ipaddress.IPv4Address(entry.ip) for entry in adapter.ips if entry.is_IPv4):
            if not ip.is_loopback and not ip.is_link_local:
                ranked.append((virtual, not ip.is_private, not str(ip).startswith("192."), ip))
    return [_url(str(ip), port) for *_, ip in sorted(ranked)]


def check_public_url(text: str) -> str:
    """The URL, ending in the slash that relative links need."""
    try:
        parts = urlsplit(text.strip())
        plain = not (parts.query or parts.fragment or parts.username) and parts.port != 0
        if plain and parts.scheme in ("http", "https") and parts.hostname:
            site = parts.netloc.encode("idna").decode()
            return f"{parts.scheme}://{site}{printable(parts.path).rstrip('/')}/"
    except ValueError:
        pass
    raise Problem("server.start.public_url", got=quoted(text))


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
