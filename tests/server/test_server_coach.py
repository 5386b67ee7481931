"""Hints, reviews and second tries over HTTP."""

import asyncio
import time
from contextlib import closing
from functools import partial

import pytest
from server_harness import Table, hear, refusal, until

import zoocafe
from zoocafe.api.queues import reviews
from zoocafe.coach.advice import hint
from zoocafe.coach.puzzles.collection import shipped
from zoocafe.engine.definition import GAMES
from zoocafe.server.workers import threads
from zoocafe.tables.limits import Caller, Limits

pytestmark = pytest.mark.usefixtures("networks")
SOLO = ("open", "novice", "novice")


def ask_hint(table, seat):
    return table.ask("POST", "/hint", table.tokens.get(seat))


def begin(site, record, seat=0):
    return site.http.post(f"api/reviews?seat={seat}", json=record)


def follow(site, begun):
    return site.http.get(f"api/reviews/{begun.json()['review']}")


def test_alone_among_bots_a_seat_gets_the_hint_of_its_own_view(site):
    table = site.table("cafe", SOLO, lesson=4)
    assert until(lambda: len(table.look()["view"]["sealed"]) == 2)
    given = table.do("POST", "/hint", table.tokens[0])
    # The bots may have sealed quite other cards than these.
    game = zoocafe.new("cafe", 3, 4)
    for seat in (2, 1):
        game.play(seat, game.legal_moves(seat)[0])
    assert given == {"decision": 1} | hint(game.view(0)).to_dict()
    assert table.move(0, given["moves"][0]["move"], given["decision"]).status_code == 200


def test_among_people_hints_are_off_unless_the_host_allowed_them_before_the_start(new_site):
    site = new_site()
    strict = site.table("cafe", ("open", "open", "novice"))
    kind = site.table("cafe", lobby=True)
    assert refusal(kind.ask("PATCH", "", kind.tokens[1], {"hints": True})) == (403, "needs.host")
    kind.do("PATCH", "", kind.host, {"hints": True})
    assert refusal(ask_hint(kind, 0)) == (409, "coach.no_decision")
    kind.do("POST", "/start", kind.host)
    assert refusal(strict.ask("PATCH", "", strict.host, {"hints": True})) == (409, "started")
    site.restart()
    assert [table.look()["hints"] for table in (strict, kind)] == [False, True]
    assert refusal(ask_hint(strict, 0)) == (403, "coach.hints_off")
    assert refusal(ask_hint(kind, None)) == (401, "needs.token")
    assert refusal(kind.ask("POST", "/hint", kind.host)) == (403, "needs.seat")
    assert ask_hint(kind, 0).status_code == 200


def test_the_table_hears_once_who_took_a_hint_and_nothing_of_it(site):
    table = site.table("cafe", hints=True)
    with table.socket(0) as other:
        hear(other)
        assert ask_hint(table, 1).json() == ask_hint(table, 1).json()
        table.do("POST", "/reactions", table.tokens[1], {"reaction": "thanks"})
        heard = [hear(other, lambda message: message["type"] != "table") for _ in range(2)]
    assert heard[0] == {"type": "hint", "seat": 1}
    assert heard[1]["type"] == "reaction"
    table.play(1)
    assert refusal(ask_hint(table, 1)) == (409, "coach.no_decision")


def test_the_document_says_who_plays_under_options_that_nothing_was_trained_for(site):
    table = site.table("cafe", ("open", "expert", "search"), lobby=True)
    assert table.look()["untrained"] == []
    table.do("PATCH", "", table.host, {"options": {"capacity": 2}})
    (note,) = table.look()["untrained"]
    assert (note["bot"], note["message"]["key"]) == ("expert", "level.general")


def test_a_review_finds_a_win_thrown_away_and_is_made_once(site, thrown_away, monkeypatch):
    # A whole review gives way to every other process, so on a busy machine it could take minutes.
    monkeypatch.setattr(reviews, "review_steps", partial(reviews.review_steps, playouts=3000))
    begun = begin(site, thrown_away.record, thrown_away.seat)
    result = until(lambda: follow(site, begun).json()["result"])
    assert result["costliest"][0] == thrown_away.number
    assert result["decisions"][-1]["best"]["move"] == thrown_away.winning_move
    again = begin(site, thrown_away.record | {"names": ["a", "b", "c"]}, thrown_away.seat)
    assert again.json() == {"review": begun.json()["review"], "progress": 1, "result": result}


@pytest.fixture
def endless_reviews(monkeypatch):
    """Reviews that get half way, and go on until the server ends them."""

    def review(game, seat):
        while True:
            yield 0.5
            time.sleep(0.01)

    monkeypatch.setattr(reviews, "review_steps", review)


def test_reviews_hold_up_no_table_and_no_hint_and_only_so_many_may_wait(
    new_site, endless_reviews, thrown_away
):
    site = new_site(reviews=2)
    first, _, third = (begin(site, thrown_away.record, seat) for seat in range(3))
    assert until(lambda: follow(site, first).json()["progress"]) == 0.5
    assert refusal(third) == (429, "limit.reviews")
    table = site.table("cafe", ("open", "search", "learned"))
    assert ask_hint(table, 0).status_code == 200
    assert table.play_to_the_end()
    assert follow(site, first).json()["result"] is None


def test_one_address_gets_only_half_of_the_reviews(new_site, endless_reviews, thrown_away):
    site = new_site(reviews=2)
    site.http.headers["x-forwarded-for"] = "192.0.2.1"
    assert begin(site, thrown_away.record, 0).status_code == 200
    assert refusal(begin(site, thrown_away.record, 1)) == (429, "limit.reviews_per_address")
    site.http.headers["x-forwarded-for"] = "192.0.2.2"
    assert begin(site, thrown_away.record, 1).status_code == 200


def test_one_addresss_many_hints_do_not_hold_up_anothers(monkeypatch):
    async def ask_all(coach):
        aki, ben = Caller("192.0.2.1", False), Caller("192.0.2.2", False)
        await asyncio.gather(*map(coach.hint, ("a1", "a2", "a3", "b1"), (aki, aki, aki, ben)))

    order = []
    monkeypatch.setattr(reviews, "hint", order.append)
    monkeypatch.setattr(threads, "spare_cores", lambda: 1)
    with closing(threads.Threads(5)) as workers:
        asyncio.run(ask_all(reviews.Coaching(Limits(), workers)))
    assert order == ["a1", "b1", "a2", "a3"]


def test_a_review_that_nobody_waits_for_makes_way(new_site, endless_reviews, thrown_away):
    site = new_site(reviews=1, away_seconds=1)
    first = begin(site, thrown_away.record)
    until(lambda: begin(site, thrown_away.record, 1).status_code == 200)
    assert refusal(follow(site, first)) == (404, "coach.no_review")


def test_a_review_that_failed_is_tried_afresh_when_asked_for_again(
    new_site, thrown_away, monkeypatch, caplog
):
    site, whole = new_site(), reviews.review_steps
    monkeypatch.setattr(reviews, "review_steps", lambda *_: 1 / 0)
    until(lambda: begin(site, thrown_away.record).status_code == 500)
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    monkeypatch.setattr(reviews, "review_steps", partial(whole, playouts=100))
    until(lambda: begin(site, thrown_away.record).json().get("result"))


def test_a_host_can_turn_reviews_off(new_site, thrown_away):
    assert refusal(begin(new_site(reviews=0), thrown_away.record)) == (403, "coach.reviews_off")


def test_each_address_gets_only_so_many_hints_and_reviews(new_site, endless_reviews, thrown_away):
    site = new_site(hints_per_minute=1, reviews_per_hour=1)
    table = site.table("cafe", SOLO)
    assert ask_hint(table, 0).status_code == begin(site, thrown_away.record).status_code == 200
    assert refusal(ask_hint(table, 0)) == (429, "limit.hints_per_minute")
    assert refusal(begin(site, thrown_away.record, 1)) == (429, "limit.reviews_per_hour")


def test_a_second_try_goes_on_from_the_decision_even_after_a_restart(new_site, thrown_away):
    site, (record, seat, number, winning_move) = new_site(), thrown_away
    named = record | {"names": ["Aki", "Ben", "Chie"]}
    made = site.http.post(f"api/retry?move={number}&bot=search", json=named).json()
    site.restart()
    table = Table(site, made["table"], made["token"], {seat: made["token"]})
    seen = table.look(seat)
    assert (made["seat"], seen["hints"]) == (seat, True)
    assert seen["seats"].pop(seat)["name"] == named["names"][seat]
    assert [other["bot"] for other in seen["seats"]] == ["search"] * 2
    assert refusal(table.ask("POST", "/join", body={"name": "Dan"})) == (409, "full")
    assert table.move(seat, winning_move, seen["decision"]).status_code == 200
    assert table.look()["result"]["winners"] == [seat]
    assert table.do("GET", "/record")["moves"][:-1] == record["moves"][:-1]


@pytest.mark.parametrize(
    ("route", "key"),
    [
        ("reviews", "body.value"),
        ("reviews?seat=3", "bad.seat"),
        ("retry?move=0", "coach.no_move"),
        ("retry?move=999", "coach.no_move"),
        ("retry?move=1&bot=open", "bad.bot"),
        ("retry?move=1&bot=mine.npz", "bad.bot"),
        ("retry?move=1&bot=expert:999999", "limit.playouts"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(site, thrown_away, route, key):
    assert refusal(site.http.post(f"api/{route}", json=thrown_away.record)) == (422, key)


@pytest.mark.parametrize("route", ["reviews?seat=0", "retry?move=1"])
def test_a_bad_record_is_refused(site, route):
    assert refusal(site.http.post(f"api/{route}", json=[])) == (422, "record.shape")
    assert refusal(site.http.post(f"api/{route}", content=b" " * 300_000)) == (413, "limit.bytes")


def test_a_puzzle_shows_one_seats_view_and_keeps_its_answer_until_one_is_given(site):
    listed = site.http.get("api/puzzles/cafe").json()["puzzles"][0]
    puzzle, path = shipped(GAMES["cafe"])[listed["id"]], f"api/puzzles/cafe/{listed['id']}"
    asked = site.http.get(path).json()
    assert asked["view"] == puzzle.game().view(puzzle.seat).to_dict()
    assert not {"best", "chances", "code"} & (asked.keys() | listed.keys())

    def answer(move):
        return site.http.post(f"{path}/answer", json={"move": move})

    right, wrong = (answer(move).json() for move in (puzzle.best[0], puzzle.tempting))
    assert (right["right"], wrong["right"]) == (True, False)
    assert wrong["why"].startswith("If you ")
    assert answer("play panda3").status_code == 422
    assert refusal(site.http.get("api/puzzles/cafe/nothing")) == (404, "coach.no_puzzle")
    assert refusal(site.http.get("api/puzzles/chess"))[1] == "bad.game"
