"""People do anything at a table, in any order, and it stays sound."""

import contextlib
import copy

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from table_harness import PATIENCE, ROUTES, Venue

from zoocafe.text.messages import Problem

SOMEONE = st.integers(0, 11)
SEAT = st.integers(0, 2)
TABLE_ROUTES = {key for key, route in ROUTES.items() if "table" in route.parameters}
BODIES = {
    "/rating": {"stars": 3},
    "/moves": {"move": "accept", "decision": 1},
    "/join": {"name": "X"},
    "/seats/{seat}": {"occupant": "novice"},
    "/abandon": {"agree": True},
    "/reactions": {"reaction": "wow"},
    "/claims": {"seat": 0, "name": "X"},
    "/claims/{claim}": {"approve": True},
}


class Table(RuleBasedStateMachine):
    """Keeps its own account of who holds what, from the answers that it gets."""

    @initialize(
        seats=st.sampled_from([("open",) * 3, ("open", "open", "novice")]),
        joining=st.sampled_from([None, None, 1, 0]),
        lobby=st.booleans(),
        timer=st.sampled_from([None, None, 5, 60]),
    )
    def make(self, seats, joining, lobby, timer):
        self.venue = Venue()
        table, self.host, tokens = self.venue.table(seats, joining, lobby=lobby, turn_seconds=timer)
        self.series = [table]
        self.holders = dict(enumerate(tokens))
        self.ended, self.claims, self.pages = set(), {}, {}
        self.made = 0

    @property
    def table(self):
        return self.series[-1]

    @property
    def open(self):
        return self.venue.ask("GET", "", self.table) is not None

    def someone(self, n):
        live = [*self.holders.values(), self.host]
        return live[n % len(live)]

    def fresh_token(self):
        self.made += 1
        return f"{self.made:032}"

    def seat_of(self, token):
        return next((seat for seat, held in self.holders.items() if held == token), None)

    def end(self, token):
        self.ended.add(token)
        self.holders.pop(self.seat_of(token), None)

    def host_seats(self):
        return [n for n, seat in enumerate(self.venue.peek(self.table)["seats"]) if seat["host"]]

    def expect_host(self, seat):
        """The role has moved whole: no other seat keeps it, and the maker's token has ended."""
        assert self.host_seats() == [seat]
        self.end(self.host)

    @rule(twice=st.booleans(), as_host=st.booleans())
    def join(self, twice, as_host):
        body = {"name": "Guest", "token": self.fresh_token()}
        request = ("POST", "/join", self.table, self.host if as_host else None, body)
        if joined := self.venue.ask(*request):
            assert joined["seat"] not in self.holders
            self.holders[joined["seat"]] = body["token"]
            assert not twice or self.venue.do(*request) == joined

    @precondition(lambda self: self.open)
    @rule(who=SOMEONE, at=SOMEONE)
    def leave(self, who, at):
        token, hosts = self.someone(who), self.host_seats()
        table = self.series[at % len(self.series)]
        if token not in self.ended:
            self.venue.do("POST", "/leave", table, token)
            if hosts == [self.seat_of(token)]:
                self.end(self.host)
            self.end(token)

    @rule(who=SOMEONE, seat=SEAT, occupant=st.sampled_from(["open", "novice"]))
    def put(self, who, seat, occupant):
        request = ("PUT", "/seats/{seat}", self.table, self.someone(who), {"occupant": occupant})
        if self.venue.ask(*request, seat=seat) is not None and seat in self.holders:
            self.end(self.holders[seat])

    @rule(who=SOMEONE)
    def start(self, who):
        self.venue.ask("POST", "/start", self.table, self.someone(who))

    @precondition(lambda self: self.open)
    @rule(who=SOMEONE)
    def take_over(self, who):
        token, hosts = self.someone(who), self.host_seats()
        took = self.venue.ask("POST", "/host", self.table, token) is not None
        if took and self.seat_of(token) not in hosts:
            self.expect_host(self.seat_of(token))

    @precondition(lambda self: self.holders)
    @rule()
    def take_over_from_a_host_who_has_gone(self):
        """These steps seldom fall into order by chance."""
        self.restart()
        self.idle(PATIENCE + 1)
        self.take_over(len(self.holders) - 1)

    @rule(seat=SEAT, again=st.booleans(), at=SOMEONE)
    def claim(self, seat, again, at):
        token = [*self.claims.values()][-1][0] if again and self.claims else self.fresh_token()
        body = {"seat": seat, "name": "Me", "token": token}
        if made := self.venue.ask(
            "POST", "/claims", self.series[at % len(self.series)], None, body
        ):
            self.claims = {name: each for name, each in self.claims.items() if each[0] != token}
            self.claims[made["claim"]] = (token, seat, self.holders[seat])

    @precondition(lambda self: self.claims and self.open)
    @rule(who=SOMEONE, which=SOMEONE, approve=st.sampled_from([True, True, False]))
    def settle(self, who, which, approve):
        name, hosts = [*self.claims][which % len(self.claims)], self.host_seats()
        request = ("POST", "/claims/{claim}", self.table, self.someone(who), {"approve": approve})
        if self.venue.ask(*request, claim=name) is not None:
            token, seat, replaces = self.claims.pop(name)
            if approve:
                assert self.holders[seat] == replaces, "a claim outlived the token that it was for"
                assert self.venue.why_not("GET", "", self.table, replaces) == "ended.moved"
                self.end(replaces)
                self.holders[seat] = token
                if seat in hosts:
                    self.expect_host(seat)

    @precondition(lambda self: self.holders)
    @rule(who=SOMEONE)
    def move_to_another_browser(self, who):
        """A claim that the seat's own holder approves, which is always allowed."""
        who %= len(self.holders)
        self.claim([*self.holders][who], again=False, at=0)
        self.settle(who, len(self.claims) - 1, approve=True)

    @precondition(lambda self: self.open)
    @rule(who=SOMEONE)
    def open_page(self, who):
        if (token := self.someone(who)) not in self.ended | self.pages.keys():
            self.pages[token] = (self.table, *self.venue.connect(self.table, token))

    @precondition(lambda self: self.pages)
    @rule(who=SOMEONE)
    def drop(self, who):
        self.pages.pop([*self.pages][who % len(self.pages)])[-1]()

    @rule(seconds=st.sampled_from([6, PATIENCE + 1]))
    def idle(self, seconds):
        self.venue.wait(seconds)

    @rule()
    def restart(self):
        self.pages = {}
        self.venue.restart()

    @rule(who=SOMEONE, seat=SEAT, method=st.sampled_from(["POST", "POST", "DELETE"]))
    def stand_in(self, who, seat, method):
        self.venue.ask(method, "/seats/{seat}/stand-in", self.table, self.someone(who), seat=seat)

    @rule(who=SOMEONE, agree=st.sampled_from([True, True, False]))
    def vote(self, who, agree):
        self.venue.ask("POST", "/abandon", self.table, self.someone(who), {"agree": agree})

    @precondition(lambda self: self.open)
    @rule(turns=st.sampled_from([1, 30]))
    def play(self, turns):
        for token in [*self.holders.values()] * turns:
            self.venue.move(self.table, token)

    @rule(who=SOMEONE)
    def rematch(self, who):
        if made := self.venue.ask("POST", "/rematch", self.table, self.someone(who)):
            self.series.append(made["table"])

    @invariant()
    def each_seat_has_one_holder(self):
        if not self.open:
            assert not self.holders
            return
        for table in self.series:
            seats = self.venue.peek(table)["seats"]
            held = {n for n, seat in enumerate(seats) if not seat["open"] and not seat["bot"]}
            assert held == self.holders.keys()
            assert all(self.venue.peek(table, self.holders[n])["seat"] == n for n in held)
        assert not self.holders or self.host_seats() or self.host not in self.ended

    @invariant()
    def no_ended_token_sees_or_does_anything(self):
        for table in self.series:
            self.venue.ask("GET", "", table)
        before = copy.deepcopy(self.venue.store.tables)
        for token in self.ended:
            for method, path in TABLE_ROUTES - {("GET", "/claims/{claim}")}:
                for table in {self.series[0], self.table}:
                    request = (method, path, table, token, BODIES.get(path))
                    claim = next(iter(self.claims), "")
                    assert self.venue.ask(*request, seat=0, claim=claim) is None
            assert token not in self.pages or self.pages[token][1].dismissal.done()
        assert self.venue.store.tables == before

    def teardown(self):
        if hasattr(self, "venue"):
            with contextlib.closing(self.venue):
                if self.holders:
                    self.one_person_can_see_it_through(self.someone(self.made % len(self.holders)))

    def one_person_can_see_it_through(self, token):
        """Everyone else stays as they are, with their pages open or shut, and does nothing."""
        venue, table, abandoning = self.venue, self.table, self.made % 2
        venue.wait(PATIENCE + 1)
        if (seen := venue.do("GET", "", table, token))["status"] == "lobby":
            if not seen["host"] and not seen["host_away"]:
                venue.do("POST", "/leave", table, token)
                return
            venue.do("POST", "/host", table, token)
            for seat in (n for n, each in enumerate(seen["seats"]) if each["open"]):
                venue.do("PUT", "/seats/{seat}", table, token, {"occupant": "novice"}, seat=seat)
            venue.do("POST", "/start", table, token)
        for _ in range(100):
            if venue.peek(table)["status"] in ("over", "abandoned"):
                assert venue.do("POST", "/rematch", table, token)["table"]
                return
            if abandoning:
                venue.do("POST", "/abandon", table, token, {"agree": True})
            else:
                venue.move(table, token)
            for seat in self.holders.keys() - {self.seat_of(token)}:
                with contextlib.suppress(Problem):
                    venue.do("POST", "/seats/{seat}/stand-in", table, token, seat=seat)
            venue.wait(PATIENCE + 1)
        raise AssertionError("the table is stuck")


@pytest.mark.parametrize("examples", [25, pytest.param(400, marks=pytest.mark.slow)])
def test_a_table_stays_sound(examples):
    run_state_machine_as_test(
        Table, settings=settings(max_examples=examples, stateful_step_count=40)
    )
