"""Seeded nonsense on every route and socket brings no 5xx and changes no game."""

import json
import random

import pytest
from server_harness import bearer, hear
from websockets.exceptions import ConnectionClosed

import zoocafe

ODD_VALUES = [
    *(None, True, -1, 99, 2**64, -(10**400), 1.5, 1e308, float("nan"), float("inf")),
    *("", "\0", "\ud800", "９", "x" * 300, "{got}", "../..", "play", "discard 1 2", "search:-1"),
    *([], [None], [[[]]] * 4, ["open"] * 99, {}, {"\ud800": 1}, {"rounds": {}}, {"skills": [1]}),
]
ODD_BYTES = [b"\xff\xfe", b"[" * 5_000, b"9" * 5_000, b'{"a":' * 900, b"nul", b"[]", b'"x"', b"\0"]
ODD_PIECES = ["-1", "99", "9" * 5_000, "x", "%00", "%ff", "%ed%a0%80", "%2e%2e%2f", "1.5", "％"]
ODD_TOKENS = [b"Bearer", b"Bearer \xff\xfe", b"Basic YTpi", b"Bearer " + b"a" * 5_000, b"x"]

# None of these can succeed at a game in progress, so a mutation that keeps one valid is harmless.
TABLE_ROUTES = [
    ("POST", "/moves", {"move": "play panda1", "decision": 1}),
    ("POST", "/join", {"name": "A", "seat": 0}),
    ("PATCH", "", {"players": 3, "options": {}, "first": 0, "memory": True, "turn_seconds": 9}),
    ("PUT", "/seats/0", {"occupant": "open"}),
    ("DELETE", "/seats/0", {}),
    ("POST", "/seats/0/stand-in", {}),
    ("POST", "/rematch", {}),
    ("POST", "/reactions", {"reaction": "boo"}),
    ("POST", "/claims", {"seat": 7, "name": "A"}),
    ("POST", "/claims/0", {"approve": True}),
    ("GET", "/claims/0", {}),
    ("GET", "/record", {}),
    ("GET", "?since=0", {}),
]
NEW_TABLE = {"game": "cafe", "seats": ["open", "novice", "search:5"], "first": 0, "lesson": 1}
OPTIONS = {"capacity": 3, "skills": {"cat": {"effect": "add", "target": "all", "points": 1}}}


def mutated(value, chance):
    """The same, with one part of it odd."""
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = mutated(value[key], chance)
        return value
    return chance.choice(ODD_VALUES)


def garbled(body, chance):
    text = json.dumps(mutated(body, chance)).encode()
    cut = chance.randrange(len(text))
    return chance.choice([text] * 6 + [text[:cut], chance.choice(ODD_BYTES)])


@pytest.mark.parametrize("seed", range(2))
def test_malformed_requests(site, seed):
    chance, table = random.Random(seed), site.table(("zoo", "cafe")[seed])
    table.play(1)
    lobby = site.table("cafe", lobby=True, joining=1)
    before = [table.look(seat) for seat in (0, 1, 2, None)]
    routes = [(method, f"api/tables/{table.id}{end}", body) for method, end, body in TABLE_ROUTES]
    routes += [
        *[("POST", "api/tables", NEW_TABLE | {"options": OPTIONS})] * 3,
        *[("POST", "api/replay?seat=0", zoocafe.new("cafe", seed=1).to_record())] * 3,
        ("PATCH", f"api/tables/{lobby.id}", TABLE_ROUTES[2][2] | {"options": OPTIONS}),
        ("POST", "api/qr", {"text": "a"}),
        *[("GET", path, {}) for path in ("api/words/0", "api/tables/0", "kit/0", "0.js")],
    ]
    statuses = set()
    for _ in range(600):
        method, path, body = chance.choice(routes)
        headers = bearer(
            lobby.host if lobby.id in path else chance.choice([table.host, table.tokens[0]])
        )
        match chance.randrange(10):
            case 0:
                headers = {"authorization": chance.choice(ODD_TOKENS)}
            case 1:
                method = chance.choice(["GET", "PUT", "DELETE", "OPTIONS", "PROPFIND"])
            case 2 | 3:
                start, _, end = path.rpartition("0")
                path = start + chance.choice(ODD_PIECES) + end
        content = garbled(body, chance)
        response = site.http.request(method, path, content=content, headers=headers)
        assert response.status_code < 500, (method, path, content)
        assert response.is_success or response.json()["reason"]
        statuses.add(response.status_code)
    assert statuses >= {200, 400, 401, 403, 404, 409, 422}
    assert [table.look(seat) for seat in (0, 1, 2, None)] == before


def test_malformed_socket_messages(site):
    chance, table = random.Random(0), site.table()
    before = table.look(0)
    move = {"type": "move", "move": before["legal_moves"][0], "decision": 1}
    for _ in range(60):
        as_hello = chance.random() < 0.5
        message = garbled({"token": "a", "host_token": "b"} if as_hello else move, chance)
        message = chance.choice([message, message.decode("latin-1")])
        with table.socket(0, hello=message if as_hello else None) as listener:
            if not as_hello:
                listener.send(message)
            elif hear(listener)["type"] == "table":  # Such as {}, which is a spectator's hello.
                continue
            with pytest.raises(ConnectionClosed) as closed:
                hear(listener, lambda _: False)
            assert 4400 <= closed.value.rcvd.code < 4500
    assert table.look(0)["view"] == before["view"]


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"\x16\x03\x01 hello\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost: [\xff\r\nX: " + b"a" * 20_000,
        b"GET //[ HTTP/1.1\r\nHost: a\r\n\r\n",
        b"GET http://a/../../pyproject.toml HTTP/1.1\r\nHost: a\r\n\r\n",
        b"OPTIONS * HTTP/1.0\r\n\r\n",
        b"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: -1\r\n\r\n",
        b"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: 2, 2\r\n\r\n{}",
        b"POST /api/tables HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        b"GET /api/tables/a/socket HTTP/1.1\r\nHost: a\r\n"
        b"Connection: upgrade\r\nUpgrade: websocket\r\n\r\n",
    ],
    ids=range(9),
)
def test_malformed_http(site, request_bytes):
    with site.raw_socket() as line:
        line.sendall(request_bytes)
        assert line.recv(100).startswith(b"HTTP/1.1 4")
