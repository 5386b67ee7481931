"""A table's ways out, its stand-ins, and what ends with a token."""

import contextlib
import json

import pytest
from table_harness import ME, PATIENCE, SHORT_GAME, Venue

import zoocafe
from zoocafe.api.records import replay
from zoocafe.coach.review import review
from zoocafe.tables.limits import Caller
from zoocafe.tables.ports import Stored
from zoocafe.tables.seating.tokens import hashed

STAND_IN = "/seats/{seat}/stand-in"
OWN_TOKEN = "a" * 32


@pytest.fixture
def venue():
    with contextlib.closing(Venue()) as opened:
        yield opened


def column(venue, table, key):
    return [seat[key] for seat in venue.peek(table)["seats"]]


def claim(venue, table, seat, token=None, by=None):
    made = venue.do("POST", "/claims", table, by, {"seat": seat, "name": "Me", "token": token})
    return made["claim"], made["token"]


def approve(venue, table, token, name):
    venue.do("POST", "/claims/{claim}", table, token, {"approve": True}, claim=name)


def status(venue, table, name):
    return venue.do("GET", "/claims/{claim}", table, claim=name)["status"]


def test_a_bot_finishes_a_seat_that_was_left_and_is_not_taken_for_its_person(venue):
    table, _, tokens = venue.table()
    venue.move(table, tokens[1])
    venue.do("POST", "/leave", table, tokens[1])
    assert venue.why_not("GET", "", table, tokens[1]) == "ended.left"
    assert venue.why_not("POST", "/claims", table, None, {"seat": 1, "name": ""}) == "claim.nobody"
    venue.finish(table, tokens[::2])
    marks = venue.peek(table)["autoplayed"]
    venue.restart()
    assert venue.peek(table)["autoplayed"] == marks
    assert {(mark["seat"], mark["cause"]) for mark in marks} == {(1, "left")}
    record = venue.do("GET", "/record", table)
    assert (record["names"], record["bots"]) == (["P0", "P1", "P2"], [None] * 3)
    game = zoocafe.load(record)
    shown = replay(game, None)
    assert shown["autoplayed"] == marks
    assert all(shown["frames"][m["move"] - 1]["event_count"] == m["event"] for m in marks)
    judged = review(game, 1, playouts=50).to_dict()
    assert [decision["number"] for decision in judged["decisions"]] == [1]
    assert judged["autoplayed"] == [mark["move"] for mark in marks]


def test_a_guest_takes_over_from_a_host_who_leaves_and_the_last_to_go_closes_the_lobby(venue):
    table, host, tokens = venue.table(joining=2, lobby=True)
    venue.do("POST", "/leave", table, tokens[0])
    assert venue.why_not("GET", "", table, host) == "ended.left"
    assert venue.peek(table, tokens[1])["host"]
    venue.do("POST", "/leave", table, tokens[1])
    assert venue.why_not("GET", "", table) == "closed"


def test_only_the_host_closes_a_lobby_and_everyone_is_told(venue):
    table, host, tokens = venue.table(joining=2, lobby=True)
    page, _ = venue.connect(table, tokens[1])
    assert venue.why_not("DELETE", "", table, tokens[1]) == "needs.host"
    venue.do("DELETE", "", table, host)
    assert page.dismissal.result().message.key == "server.closed"


def test_a_guest_takes_over_only_from_a_host_who_is_away_and_who_keeps_their_seat(venue):
    table, host, tokens = venue.table(joining=2, lobby=True)
    assert venue.why_not("POST", "/host", table, tokens[1]) == "host_here"
    venue.wait(PATIENCE + 1)
    venue.do("POST", "/host", table, tokens[1])
    assert column(venue, table, "host") == [False, True, False]
    assert venue.why_not("GET", "", table, host) == "ended.host"
    page, _ = venue.connect(table, tokens[0], host)
    seen = json.loads(venue.run(page.next_message()))
    assert (seen["seat"], seen["host"]) == (0, False)


def test_a_game_is_abandoned_when_all_agree_and_one_refusal_ends_the_proposal(venue):
    table, _, tokens = venue.table()
    for token, agree in zip(tokens, (True, True, False), strict=True):
        venue.do("POST", "/abandon", table, token, {"agree": agree})
    assert column(venue, table, "abandon") == [False] * 3
    move = {"move": venue.peek(table, tokens[0])["legal_moves"][0], "decision": 1}
    for token in tokens:
        assert venue.peek(table)["status"] == "playing"
        venue.do("POST", "/abandon", table, token, {"agree": True})
    venue.restart()
    seen = venue.peek(table, tokens[0])
    assert (seen["status"], seen["legal_moves"], seen["result"]) == ("abandoned", [], None)
    assert venue.why_not("POST", "/moves", table, tokens[0], move) == "not_playing"
    assert venue.why_not("GET", "/record", table) == "record"
    again = venue.do("POST", "/rematch", table, tokens[2])["table"]
    assert (venue.peek(again)["status"], venue.peek(again)["tally"]) == ("playing", [0, 0, 0])


def test_someone_idle_is_warned_and_then_stood_in_for_until_they_answer(venue):
    table, _, tokens = venue.table()
    venue.connect(table, tokens[1])
    call = ("POST", STAND_IN, table, tokens[0])
    assert venue.why_not(*call, seat=1) == "not_away"
    venue.wait(PATIENCE + 1)
    venue.do(*call, seat=1)
    assert column(venue, table, "warning") == [None, PATIENCE, None]
    venue.do("DELETE", STAND_IN, table, tokens[1], seat=1)
    assert venue.why_not(*call, seat=1) == "not_away"
    venue.wait(PATIENCE + 1)
    venue.do(*call, seat=1)
    venue.wait(PATIENCE - 1)
    assert not venue.peek(table)["autoplayed"]
    venue.wait(2)
    venue.connect(table, tokens[1])
    assert column(venue, table, "stand_in") == [False, True, False]
    assert [(m["seat"], m["cause"]) for m in venue.peek(table)["autoplayed"]] == [(1, "stand_in")]
    assert venue.why_not("DELETE", STAND_IN, table, tokens[0], seat=1) == "needs.own_seat"
    venue.do("DELETE", STAND_IN, table, tokens[1], seat=1)
    assert not any(column(venue, table, "stand_in"))


def test_the_timers_moves_are_marked_and_make_a_person_idle_at_once(venue):
    table, _, tokens = venue.table(turn_seconds=5)
    venue.move(table, tokens[0])
    venue.wait(6)
    assert [(m["seat"], m["cause"]) for m in venue.peek(table)["autoplayed"]] == [
        (1, "timer"),
        (2, "timer"),
    ]
    assert column(venue, table, "idle") == [False, True, True]


def test_a_rematchs_timer_spares_those_who_have_yet_to_come(venue):
    table, _, tokens = venue.table(turn_seconds=5)
    venue.finish(table, tokens)
    again = venue.do("POST", "/rematch", table, tokens[0])["table"]
    venue.connect(again, tokens[0])
    venue.wait(6)
    venue.wait(6)
    assert [mark["seat"] for mark in venue.peek(again)["autoplayed"]] == [0]


def test_joining_twice_with_one_token_takes_one_seat(venue):
    table, host, _ = venue.table(joining=0, lobby=True)
    join = ("POST", "/join", table, None, {"name": "Aki", "token": OWN_TOKEN})
    assert venue.do(*join) == venue.do(*join) == {"seat": 0, "token": OWN_TOKEN}
    assert column(venue, table, "open") == [False, True, True]
    venue.do("PUT", "/seats/{seat}", table, host, {"occupant": "open"}, seat=0)
    assert venue.why_not(*join) == "ended.removed"


def test_a_token_has_one_claim_and_can_withdraw_it(venue):
    table, host, _ = venue.table()
    first, _ = claim(venue, table, 1, OWN_TOKEN)
    assert claim(venue, table, 1, OWN_TOKEN)[0] == first
    second, _ = claim(venue, table, 2, OWN_TOKEN)
    assert [each["claim"] for each in venue.peek(table, host)["claims"]] == [second]
    withdraw = ("DELETE", "/claims/{claim}", table)
    assert venue.why_not(*withdraw, host, claim=second) == "claim.not_yours"
    venue.do(*withdraw, OWN_TOKEN, claim=second)
    assert status(venue, table, first) == status(venue, table, second) == "refused"


def test_hosting_moves_with_the_hosts_seat_and_the_old_browsers_requests_end(venue):
    table, host, tokens = venue.table()
    peeping, _ = claim(venue, table, 1, by=host)
    recovery, token = claim(venue, table, 0)
    approve(venue, table, host, recovery)
    assert venue.peek(table, token)["host"]
    assert venue.why_not("GET", "", table, tokens[0]) == "ended.moved"
    assert venue.why_not("GET", "", table, host) == "ended.host"
    assert status(venue, table, peeping) == "refused"


def test_a_seat_that_comes_back_after_the_game_moves_at_every_table_of_the_series(venue):
    table, _, tokens = venue.table()
    venue.finish(table, tokens)
    name, token = claim(venue, table, 2)
    again = venue.do("POST", "/rematch", table, tokens[0])["table"]
    venue.wait(PATIENCE + 1)
    approve(venue, again, tokens[1], name)
    assert status(venue, table, name) == "approved"
    for each in (table, again):
        assert venue.peek(each, token)["seat"] == 2
        assert venue.why_not("GET", "", each, tokens[2]) == "ended.moved"


def test_a_change_of_one_option_leaves_the_others(venue):
    table, host, _ = venue.table(joining=0, lobby=True)
    venue.do("PATCH", "", table, host, {"change_options": {"capacity": 3}})
    options = venue.peek(table)["settings"]["options"]
    assert (options["capacity"], options["end_hand"]) == (3, 4)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("\u200b", ""),
        ("\u3164\u2800 \ufe0f", ""),
        ("A\u200bki\u200d", "Aki"),
        ("expert", "expert"),
        ("👨\u200d👩\u200d👧 Jean\u00a0Luc 🫨", "👨\u200d👩\u200d👧 Jean\u00a0Luc 🫨"),
        ("می\u200cخواهم", "می\u200cخواهم"),
    ],
)
def test_a_name_is_visible_and_the_same_in_the_replay(venue, typed, kept):
    table, *_ = venue.table(("open", "novice", "novice"), joining=0)
    venue.finish(table, [venue.do("POST", "/join", table, None, {"name": typed})["token"]])
    shown = replay(zoocafe.load(venue.do("GET", "/record", table)), None)
    assert column(venue, table, "name")[0] == shown["names"][0] == kept
    assert shown["bots"] == [None, "novice", "novice"]


def test_a_record_without_bots_is_read_by_its_names():
    record = zoocafe.new("cafe", 3).to_record() | {"names": ["Aki", "search:50", "novice"]}
    assert replay(zoocafe.load(record), None)["bots"] == [None, "search:50", "novice"]


def test_format_1_loses_a_host_token_and_a_claim_that_outlived_their_seat(venue):
    seat = {"name": "Aki", "bot": None, "key": hashed("new"), "host": True, "stand_in": False}
    empty = seat | {"name": None, "key": None, "host": False}
    settled = {"name": "", "key": hashed("new"), "replaces": hashed("lost"), "status": "approved"}
    old = {
        "game": "cafe",
        "seats": [seat, empty, empty | {"bot": "novice"}],
        "settings": {"options": {}, "first": None, "lobby": True, "memory": False},
        "host_key": hashed("host"),
        "started": False,
        "claims": {"a": settled, "b": settled | {"key": hashed("rival"), "status": "waiting"}},
    }
    venue.store.tables["old"] = Stored(json.dumps(old), None, [])
    assert venue.peek("old", "new")["host"]
    assert column(venue, "old", "open") == [False, True, False]
    assert venue.why_not("GET", "", "old", "host") == "ended.host"
    assert status(venue, "old", "b") == "refused"


class TestSharingTheServer:
    HOG, OTHER = Caller("192.0.2.1", local=False), Caller("192.0.2.2", local=False)
    LOBBY = ("POST", "tables", None, None, SHORT_GAME | {"seats": ["open"] * 3})

    @pytest.mark.parametrize("other", [HOG, OTHER, ME])
    def test_tables_that_are_only_looked_at_keep_nobody_out(self, other):
        with contextlib.closing(Venue(tables=4)) as venue:
            tables = [venue.do(*self.LOBBY, caller=self.HOG)["table"] for _ in range(4)]
            venue.restart()
            for table in tables:
                venue.do("GET", "", table, caller=self.HOG)
            assert venue.do(*self.LOBBY, caller=other)["table"]
            assert len(venue.hall.rooms) == 4

    def test_the_address_with_most_tables_makes_way_and_loses_nothing(self):
        with contextlib.closing(Venue(tables=4)) as venue:
            tables = [venue.do(*self.LOBBY, caller=self.HOG)["table"] for _ in range(4)]
            assert venue.why_not(*self.LOBBY, caller=self.HOG) == "limit.tables"
            assert venue.do(*self.LOBBY, caller=self.OTHER)["table"]
            assert all(venue.peek(table)["status"] == "lobby" for table in tables)

    def test_one_address_keeps_at_most_half_of_the_tables_busy(self):
        with contextlib.closing(Venue(tables=4)) as venue:
            for _ in range(2):
                venue.connect(*venue.do(*self.LOBBY, caller=self.HOG).values())
            assert venue.why_not(*self.LOBBY, caller=self.HOG) == "limit.tables_per_address"
            assert venue.do(*self.LOBBY, caller=self.OTHER)["table"]

    def test_the_disk_that_one_address_fills_is_bounded(self):
        with contextlib.closing(Venue(kilobytes_per_day=12)) as venue:
            for _ in range(2):
                venue.do(*self.LOBBY, caller=self.HOG)
            assert venue.why_not(*self.LOBBY, caller=self.HOG) == "limit.kilobytes_per_day"
            assert venue.do(*self.LOBBY, caller=self.OTHER)["table"]
