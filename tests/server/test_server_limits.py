"""Past a limit, a refusal that names it. And who may talk to the server at all."""

import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from server_harness import PATIENCE, REPOSITORY, bearer, hear, hear_refusal, refusal, until
from websockets.exceptions import ConnectionClosed, InvalidStatus

from zoocafe import Problem
from zoocafe.api import general
from zoocafe.api.queues import turns
from zoocafe.server import launch
from zoocafe.tables import limits
from zoocafe.tables.limits import Allowance, Caller, Limits

NEW_TABLE = {"game": "zoo", "seats": ["open"] * 3}
AKI, BEN = {"x-forwarded-for": "192.0.2.1"}, {"x-forwarded-for": "192.0.2.2"}


def test_the_hosting_page_states_every_limit_with_its_default():
    page = (REPOSITORY / "docs" / "hosting.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.MULTILINE)
    assert {name: int(value.replace(",", "")) for name, value in rows} == Limits().model_dump()


@pytest.mark.parametrize(
    ("flag", "why"),
    [("tabels=3", "did you mean “tables”"), ("tables=0", "from 1 to"), ("tables", "NAME=VALUE")],
)
def test_a_bad_limit_says_why(flag, why):
    with pytest.raises(Problem, match=why):
        Limits.from_flags([flag])


def test_a_large_message_is_refused_without_being_read(site):
    table = site.table()
    with site.raw_socket() as line:
        line.sendall(b"POST /api/tables HTTP/1.1\r\nHost: a\r\nContent-Length: 999999999\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 413")
    chunked = site.http.post("api/tables", content=iter([b" " * 9_000] * 2))
    assert refusal(chunked) == (413, "limit.bytes")
    assert refusal(site.http.post("api/replay", content=b" " * 270_000)) == (413, "limit.bytes")
    with table.socket(hello=" " * 20_000) as listener, pytest.raises(ConnectionClosed) as closed:
        hear(listener)
    assert closed.value.rcvd.code == 1009


def test_endless_headers_are_refused(site):
    with site.raw_socket() as line:
        line.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"x" * 17_000)
        assert line.recv(12) == b"HTTP/1.1 400"


def test_a_connection_that_never_finishes_a_request_is_closed(new_site, monkeypatch):
    monkeypatch.setattr(launch, "_SILENCE_SECONDS", 0.5)
    with new_site().raw_socket() as line:
        line.sendall(b"GET / HT")
        assert line.recv(100) == b""


def test_an_allowance_refills_with_time_and_is_each_addresss_own(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "time", type("Clock", (), {"monotonic": lambda: now[0]}))
    allowance = Allowance(Limits(), "requests_per_minute", 60)
    aki, ben = Caller("192.0.2.1", False), Caller("192.0.2.2", False)
    allowance.spend(aki, 3_000)
    allowance.spend(ben)
    now[0] = 1
    allowance.spend(aki, 50)
    with pytest.raises(Problem, match="3000 a minute"):
        allowance.spend(aki)


def test_defaults_spare_local_scripts_but_not_callers_behind_a_proxy(site):
    def make(**headers):
        return site.http.post("api/tables", json=NEW_TABLE, headers=headers)

    assert all(make().is_success for _ in range(130))
    refused = until(lambda: (made := make(**{"x-forwarded-for": "2001:db8::1"})).is_error and made)
    assert refusal(refused) == (429, "limit.tables_per_hour")
    assert make(**{"x-forwarded-for": "2001:db8:0:1::1"}).is_success


def test_the_operators_rate_binds_everyone_but_leaves_the_page_alone(new_site):
    site = new_site(requests_per_minute=2)
    answers = [site.http.get("api/games") for _ in range(4)]
    assert [answer.is_success for answer in answers[:2]] == [True, True]
    assert refusal(answers[3]) == (429, "limit.requests_per_minute")
    assert "retry-after" in answers[3].headers
    assert site.http.get("art/logo.svg").is_success


def test_a_full_server_refuses_new_tables_but_not_stored_games(new_site):
    site = new_site(tables=2)
    finished = site.table("cafe", ["novice"] * 3)
    finished.play_to_the_end()
    tables = [site.table(), site.table()]
    assert refusal(site.http.post("api/tables", json=NEW_TABLE)) == (429, "limit.tables")
    assert finished.look()["status"] == "over"
    for table in tables:
        table.play(0)
    assert len(site.hall.rooms) == 2


@pytest.mark.parametrize("limit", ["sockets", "sockets_per_address", "spectators"])
def test_sockets_are_limited_and_a_closed_one_makes_room(new_site, limit):
    table = new_site(**{limit: 1}).table()

    def first_message():
        with table.socket() as listener:
            return hear(listener)

    with table.socket() as first:
        hear(first)
        assert first_message()["message"]["key"] == f"server.limit.{limit}"
    until(lambda: first_message()["type"] == "table")


def test_one_address_gets_only_half_of_the_sockets(new_site):
    table = new_site(sockets=2).table()
    with table.socket(additional_headers=AKI) as first:
        hear(first)
        with table.socket(additional_headers=AKI) as second:
            assert hear_refusal(second) == (429, "limit.sockets_per_address")
        with table.socket(additional_headers=BEN) as other:
            assert hear(other)["type"] == "table"


def test_one_address_gets_only_half_of_a_tables_places_for_spectators(new_site):
    table = new_site(spectators=2).table()
    with table.socket(additional_headers=AKI) as first:
        hear(first)
        with table.socket(additional_headers=AKI) as second:
            assert hear_refusal(second) == (429, "limit.spectators")
        with table.socket(additional_headers=BEN) as other:
            assert hear(other)["type"] == "table"


def test_one_addresss_errands_wait_behind_its_own_and_not_before_anothers(site, monkeypatch):
    drawn, may_finish = [], threading.Event()

    def draw(text):
        drawn.append(text)
        may_finish.wait(PATIENCE)
        return {"size": 0, "path": ""}

    def ask(text, headers):
        return site.http.post("api/qr", json={"text": text}, headers=headers)

    monkeypatch.setattr(general, "_draw_qr", draw)
    monkeypatch.setattr(turns, "_LONGEST_WAIT", 0.2)
    with ThreadPoolExecutor(2) as pool:
        first = pool.submit(ask, "first", AKI)
        until(lambda: drawn)
        other, second = pool.submit(ask, "other", BEN), ask("second", AKI)
        may_finish.set()
    assert refusal(second) == (429, "limit.turns")
    assert first.result().status_code == other.result().status_code == 200
    assert ask("third", AKI).status_code == 200
    assert drawn == [b"first", b"other", b"third"]


def test_a_table_cannot_ask_too_much_of_its_bots(site):
    greedy = NEW_TABLE | {"seats": ["open", "open", "search:20001"]}
    assert refusal(site.http.post("api/tables", json=greedy)) == (422, "limit.playouts")
    table = site.table(lobby=True)
    asked = table.ask("PUT", "/seats/0", table.host, {"occupant": "search:20001"})
    assert refusal(asked) == (422, "limit.playouts")


def test_a_reader_who_stops_reading_is_dropped_and_holds_nobody_up(new_site):
    site = new_site(backlog_bytes=100_000)
    site.server._listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4_096)
    table = site.table(seats=["open", "novice", "novice"], options={"rounds": 4})
    line = site.raw_socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4_096)
    with table.socket(sock=line, max_queue=1, close_timeout=0), table.socket(0) as keen:
        hear(keen, lambda seen: seen["spectators"] == 1)
        result = table.play_to_the_end()
        assert hear(keen, lambda seen: seen["result"])["result"] == result
        until(lambda: table.look()["spectators"] == 0)


@pytest.mark.parametrize(
    "origin", ["https://evil.example", "null", "http://127.0.0.1:1", "http://[", "http://127.0.0.1"]
)
def test_another_sites_page_can_neither_write_nor_listen(site, origin):
    table = site.table(joining=1)
    headers = {"origin": origin} | bearer(table.host)
    refused = site.http.post(f"api/tables/{table.id}/join", json={}, headers=headers)
    assert refusal(refused) == (403, "origin")
    assert "access-control-allow-origin" not in refused.headers
    with pytest.raises(InvalidStatus, match="403"), table.socket(origin=origin):
        pass


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("localhost:8642", "http://localhost:8642", 200),
        ("192.168.1.5:8642", "http://192.168.1.5:8642", 200),
        ("[::1]:8642", "http://[::1]:8642", 200),
        ("laptop.local", "http://laptop.local", 200),
        ("example.org", "https://example.org:8443", 200),
        ("127.0.0.1:8642", "https://example.org:8443", 200),
        ("rebound.example", "http://rebound.example", 403),
    ],
)
def test_the_page_works_under_its_own_names_only(new_site, host, origin, status):
    site = new_site(public_url="https://example.org:8443/games")
    made = site.http.post("api/tables", json=NEW_TABLE, headers={"host": host, "origin": origin})
    assert made.status_code == status
    assert site.http.get("api/games").json()["invite_base"] == "https://example.org:8443/games/"


def test_a_socket_that_talks_nonsense_is_told_so(site):
    with site.table().socket() as listener:
        listener.send('{"type": "move"}')
        assert hear_refusal(listener) == (422, "body.value")
