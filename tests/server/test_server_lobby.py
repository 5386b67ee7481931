"""Getting together: seats, names, and the host's choices."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from server_harness import hear, hear_refusal, refusal, until


def occupants(table):
    return [seat["name"] or seat["bot"] for seat in table.look()["seats"]]


def test_the_game_starts_when_no_seat_is_open(site):
    table = site.table(seats=["open", "novice", "open"], joining=1)
    waiting = table.look(0)
    assert (waiting["status"], waiting["view"], waiting["decision"]) == ("lobby", None, None)
    assert refusal(table.move(0, "discard", 1)) == (409, "not_started")
    assert table.join() == 2
    assert table.look()["status"] == "playing"
    assert refusal(table.ask("POST", "/join", body={"name": "Late"})) == (409, "full")


def test_a_rush_of_guests_gets_each_seat_once(site):
    table = site.table(joining=0)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: table.ask("POST", "/join", body={"name": ""}), range(8)))
    assert sorted(answer.json()["seat"] for answer in answers if answer.is_success) == [0, 1, 2]


def test_the_host_arranges_the_lobby_and_starts(site):
    table = site.table(seats=["open"] * 4, joining=0, lobby=True)
    table.join(table.host, name="Host")
    table.join(name="Guest", seat=3)
    assert refusal(table.ask("POST", "/join", body={"name": "", "seat": 3})) == (409, "seat_taken")
    assert refusal(table.ask("POST", "/start", table.host)) == (409, "seats_open")
    table.do("PUT", "/seats/1", table.tokens[0], {"occupant": "Search: 50"})
    table.do("PATCH", "", table.host, {"first": 3, "options": {"rounds": 1}, "memory": True})
    table.do("PATCH", "", table.host, {"players": 3})
    assert occupants(table) == ["Host", "search:50", "Guest"]
    assert table.look()["status"] == "lobby"
    table.do("POST", "/start", table.host)
    guest = table.do("GET", token=table.tokens[3])
    assert (guest["seat"], guest["view"]["first"], guest["host"]) == (2, 2, False)
    assert (guest["view"]["options"]["rounds"], guest["settings"]["memory"]) == (1, True)
    assert refusal(table.ask("PATCH", "", table.host, {"first": 0})) == (409, "started")
    assert refusal(table.ask("PUT", "/seats/2", table.host, {"occupant": "open"}))[0] == 409
    assert refusal(table.ask("DELETE", "/seats/2", table.tokens[3])) == (409, "started")


def test_a_refused_change_changes_nothing(site):
    table = site.table(seats=["open"] * 4, lobby=True)
    before = table.look()
    for changes, why in [
        ({"players": 3}, (409, "too_many_people")),
        ({"memory": True, "options": {"rounds": 9}}, (422, "at.option")),
        ({"first": 4}, (422, "bad.seat")),
        ({"memroy": True}, (422, "body.key")),
    ]:
        assert refusal(table.ask("PATCH", "", table.host, changes)) == why
    assert table.look() == before


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [("PATCH", "", {}), ("PUT", "/seats/1", {"occupant": "open"}), ("POST", "/start", None)],
)
def test_guests_and_spectators_are_not_the_host(site, method, route, body):
    table = site.table(lobby=True)
    assert refusal(table.ask(method, route, table.tokens[0], body)) == (403, "needs.host")
    assert refusal(table.ask(method, route, None, body)) == (401, "needs.token")


def test_a_removed_guest_is_told_and_their_token_dies(site):
    table = site.table(lobby=True)
    removed = table.tokens[1]
    with table.socket(1) as listener:
        hear(listener)
        table.do("PUT", "/seats/1", table.host, {"occupant": "open"})
        assert hear_refusal(listener) == (401, "token")
    assert table.join() == 1
    assert refusal(table.ask("GET", "", removed)) == (401, "token")


def test_a_guest_may_leave_only_their_own_seat(site):
    table = site.table(lobby=True)
    assert refusal(table.ask("DELETE", "/seats/0", table.tokens[1])) == (403, "needs.own_seat")
    table.do("DELETE", "/seats/1", table.tokens[1])
    assert occupants(table) == ["P0", None, "P2"]


def test_guests_may_start_a_full_lobby_whose_host_is_gone(new_site):
    table = new_site(away_seconds=1).table(lobby=True)
    until(lambda: table.look()["host_away"])
    assert refusal(table.ask("POST", "/start")) == (401, "needs.token")
    table.do("POST", "/start", table.tokens[1])
    assert table.look()["status"] == "playing"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
        ("'); DROP TABLE tables; --", "'); DROP TABLE tables; --"),
        ("\u3000山田\u3000花子 ", "山田\u3000花子"),
        ("か\u3099く", "がく"),
        ("👩\u200d👧 {name}", "👩\u200d👧 {name}"),
    ],
)
def test_names_stay_text(site, typed, kept):
    table = site.table(joining=0)
    table.join(name=typed)
    assert occupants(table)[0] == kept


@pytest.mark.parametrize(
    ("name", "why"),
    [("a" * 41, "long"), ("a\nb", "controls"), ("\x1b[2J", "controls"), ("a\u202eb", "controls")],
)
def test_a_name_is_one_short_line(site, name, why):
    table = site.table(joining=0)
    assert refusal(table.ask("POST", "/join", body={"name": name})) == (422, f"name.{why}")
