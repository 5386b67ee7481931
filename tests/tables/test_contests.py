"""The deal of the day, challenges, and taking a move back."""

import asyncio
import json
from pathlib import Path

import pytest
from table_harness import Venue

import zoocafe
from zoocafe.text.messages import Problem

DAY = "2027-01-31"
DAILY, LEVEL = "daily/{game}/{day}", "daily/{game}/{day}/{level}"
RELEASED = json.loads((Path(__file__).parents[1] / "released/2/contests.json").read_text("utf-8"))


@pytest.fixture
def venue():
    venue = Venue()
    yield venue
    venue.close()


def seat_real_bots(venue, instead=None):
    async def choose(name, view, seed):
        await asyncio.sleep(0)
        return zoocafe.bot(instead or name, seed).choose(view)

    venue.hall.workers.choose = choose


def play_out(venue, table, token):
    venue.finish(table, [token])
    return venue.do("GET", "/record", table)


def challenge_from(venue, record):
    return venue.do("POST", "links/challenge", body=record)["code"]


def a_solo_game(venue):
    table, _, (token,) = venue.table(["novice", "open", "search"], options={})
    return table, token


@pytest.mark.parametrize("game", ["zoo", "cafe"])
def test_a_days_game_goes_as_it_did_in_the_release(venue, game):
    seat_real_bots(venue)
    seated = venue.do("POST", DAILY, game=game, day=DAY)
    record, released = play_out(venue, seated["table"], seated["token"]), RELEASED["daily"][game]
    assert (record["deals"][0][0], record["result"]) == (released["hand"], released["result"])
    tomorrow = venue.do("POST", DAILY, game=game, day="2027-02-01")
    assert play_out(venue, tomorrow["table"], tomorrow["token"])["deals"] != record["deals"]


def test_a_level_meets_the_same_bots_as_a_person_who_plays_like_it(venue, monkeypatch):
    seat_real_bots(venue)
    made, play = [], zoocafe.Game.play
    monkeypatch.setattr(zoocafe.Game, "play", lambda g, *move: (made.append(move), play(g, *move)))
    result = venue.do("GET", LEVEL, game="cafe", day=DAY, level="novice")
    monkeypatch.undo()

    async def hurry():
        """No waiting for the bots: the first move is sent the moment that the table is made."""
        seated = json.loads((await venue.request("POST", DAILY, game="cafe", day=DAY)).content)
        body = {"move": own[0], "decision": 1}
        await venue.request("POST", "/moves", seated["table"], seated["token"], body)
        return seated["table"], seated["token"]

    own = [move for seat, move in made if seat == 0]
    table, token = venue.run(hurry())
    for decision, move in enumerate(own[1:], 2):
        venue.do("POST", "/moves", table, token, {"move": move, "decision": decision})
    record = venue.do("GET", "/record", table)
    assert record["moves"] == [f"{seat} {move}" for seat, move in made]
    assert record["result"] == result


def test_a_contest_has_no_help_and_its_rematch_is_an_ordinary_game(venue):
    seated = venue.do("POST", DAILY, game="cafe", day=DAY)
    table, token = seated["table"], seated["token"]
    venue.move(table, token)
    venue.restart()
    assert venue.peek(table)["day"] == DAY
    assert venue.why_not("POST", "/hint", table, token) == "coach.hints_off"
    assert venue.why_not("POST", "/take-back", table, token) == "take_back.off"
    venue.finish(table, [token])
    again = venue.peek(venue.do("POST", "/rematch", table, token)["table"])
    assert (again["day"], again["hints"], again["take_back"]) == (None, True, True)


@pytest.mark.parametrize("day", ["2027-02-30", "today", ""])
def test_a_day_must_be_a_date(venue, day):
    assert venue.why_not("POST", DAILY, game="zoo", day=day) == "body.value"


def test_a_challenge_hides_the_senders_play_until_the_end(venue):
    sent = play_out(venue, *a_solo_game(venue))
    code = challenge_from(venue, sent)
    opened = venue.do("POST", "links/open", body={"code": code})
    score = sent["result"]["scores"][1]
    assert opened["rival"] == {"name": "P0", "seat": 1, "score": score, "practice": False}
    assert (opened["bots"], "record" in opened) == (["novice", None, "search"], False)

    seated = venue.do("POST", "challenges", body={"code": code, "name": "Ben"})
    table, token = seated["table"], seated["token"]
    assert venue.why_not("GET", "/rival", table, token) == "rival"
    seat_real_bots(venue, "random")
    while decision := (seen := venue.peek(table, token))["decision"]:
        move = {"move": seen["legal_moves"][-1], "decision": decision}
        venue.do("POST", "/moves", table, token, move)
    own = venue.do("GET", "/record", table)
    assert (own["deals"], own["first"]) == (sent["deals"], sent["first"])
    assert own["moves"] != sent["moves"]
    assert venue.do("GET", "/rival", table) | {"autoplayed": []} == sent


@pytest.mark.parametrize("sample", RELEASED["challenges"], ids=lambda sample: sample["game"])
def test_the_same_play_earns_the_same_score_whatever_has_become_of_the_bots(venue, sample):
    seat_real_bots(venue, "random")
    seated = venue.do("POST", "challenges", body={"code": sample["code"]})
    for decision, move in enumerate(sample["moves"], 1):
        body = {"move": move, "decision": decision}
        venue.do("POST", "/moves", seated["table"], seated["token"], body)
    assert venue.peek(seated["table"])["result"] == sample["result"]


def test_only_a_finished_game_against_bots_makes_a_challenge(venue):
    record = play_out(venue, *a_solo_game(venue))
    unfinished = record | {"moves": record["moves"][:5], "result": None}
    for bad in (unfinished, record | {"bots": ["novice", None, None]}):
        with pytest.raises(Problem, match="finished game between one person and bots"):
            challenge_from(venue, bad)
    rules = venue.do("POST", "links/rules", body={"game": "zoo"})
    with pytest.raises(Problem):
        venue.do("POST", "challenges", body=rules)


def test_moves_are_taken_back_one_by_one_and_the_game_becomes_practice(venue):
    table, token = a_solo_game(venue)
    assert venue.why_not("POST", "/take-back", table, token) == "take_back.none"
    views = []
    for _ in range(3):
        views.append(venue.peek(table, token)["view"])
        venue.move(table, token)
    assert not venue.peek(table)["practice"]
    for view in reversed(views):
        following = venue.do("POST", "/take-back", table, token)["table"]
        assert venue.do("POST", "/take-back", table, token)["table"] == following
        venue.restart()
        assert venue.peek(table)["replaced_by"] == following
        table = following
        assert venue.peek(table, token)["view"] == view
    code = challenge_from(venue, play_out(venue, table, token))
    assert venue.do("POST", "links/open", body={"code": code})["rival"]["practice"]
    assert venue.why_not("POST", "/take-back", table, token) == "not_playing"
    assert not venue.peek(venue.do("POST", "/rematch", table, token)["table"])["practice"]


def test_no_move_is_taken_back_among_people(venue):
    table, _, tokens = venue.table(["open", "open", "novice"])
    venue.move(table, tokens[0])
    assert venue.why_not("POST", "/take-back", table, tokens[0]) == "take_back.off"
