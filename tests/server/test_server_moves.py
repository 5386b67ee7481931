"""Playing over HTTP: decisions, bots, records and replays."""

import asyncio
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from server_harness import GAMES, PATIENCE, hear, refusal, until

import zoocafe
from zoocafe.bots.builtin import Bot
from zoocafe.server.workers.searches import BotThreads


@pytest.mark.parametrize("game", GAMES)
def test_a_game_with_bots_ends_in_a_record_of_what_was_seen(site, game):
    table = site.table(game, ["search", "open", "novice", "random"], first=2)
    assert refusal(table.ask("GET", "/record", table.host)) == (403, "record")
    result = table.play_to_the_end()
    record = table.do("GET", "/record")
    assert (record["result"], record["first"]) == (result, 2)
    assert record["names"] == ["search", "P0", "novice", "random"]
    assert table.look(1)["view"] == json.loads(json.dumps(zoocafe.load(record).view(1).to_dict()))


def test_the_same_move_counts_once_however_and_whenever_it_is_sent(new_site):
    site = new_site()
    table = site.table()
    move, decision = table.play(0)
    verb, *cards = move.split()
    before = table.look(0)
    for spelling in (move, f" {verb.upper()}  {', '.join(reversed(cards))}"):
        assert table.move(0, spelling, decision).status_code == 200
    assert table.look(0) == before
    table.play(1)
    table.play(2)
    site.restart()
    version = table.look()["version"]
    assert table.move(0, move, decision).status_code == 200
    assert table.look()["version"] == version == before["version"] + 2


def test_another_move_for_a_spent_decision_conflicts(site):
    table = site.table()
    other = max(table.look(0)["legal_moves"])
    _, decision = table.play(0)
    assert refusal(table.move(0, other, decision)) == (409, "decision.spent")
    assert refusal(table.move(0, "gibberish", decision)) == (409, "decision.spent")
    out_of_turn = table.move(0, other, decision + 1)
    assert refusal(out_of_turn) == (409, "decision.none")
    assert "already chosen" in out_of_turn.json()["reason"]


@pytest.mark.parametrize("decision", [None, 0, -1, 2])
def test_a_move_needs_the_decision_that_the_seat_faces(site, decision):
    table = site.table()
    move = table.look(0)["legal_moves"][0]
    assert refusal(table.move(0, move, decision)) == (409, "decision.wrong")
    assert table.look(0)["decision"] == 1


def test_an_illegal_move_says_why_and_leaves_the_decision_open(site):
    table = site.table()
    before = table.look(0)
    someone_elses = table.look(1)["legal_moves"][0]
    assert refusal(table.move(0, someone_elses, 1)) == (422, "illegal.not_held")
    assert refusal(table.move(0, "dance", 1)) == (422, "unreadable.verb")
    assert table.look(0) == before


@pytest.mark.parametrize("game", GAMES)
def test_sealed_moves_sent_at_once_and_twice_all_count_once(site, game):
    table = site.table(game, ["open"] * 4)
    before = [table.look(seat) for seat in range(4)]
    sent = [(seat, seen["legal_moves"][0], seen["decision"]) for seat, seen in enumerate(before)]
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda move: table.move(*move), sent * 2))
    assert [answer.status_code for answer in answers] == [200] * 8
    assert table.look()["version"] == before[0]["version"] + 4


def test_of_rival_moves_for_one_decision_exactly_one_counts(site):
    table = site.table()
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda move: table.move(0, move, 1), table.look(0)["legal_moves"][:6])
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5


def test_only_a_seats_token_moves_and_a_wrong_one_is_no_spectator(site):
    table, elsewhere = site.table(), site.table()
    body = {"move": table.look(0)["legal_moves"][0], "decision": 1}
    assert refusal(table.ask("POST", "/moves", None, body)) == (401, "needs.token")
    assert refusal(table.ask("POST", "/moves", table.host, body)) == (403, "needs.seat")
    for token in ("guess", elsewhere.tokens[0], elsewhere.host):
        assert refusal(table.ask("POST", "/moves", token, body)) == (401, "token")
        assert refusal(table.ask("GET", "", token)) == (401, "token")
    assert table.do("GET", f"?token={table.tokens[0]}")["seat"] is None


@pytest.mark.parametrize("game", GAMES)
def test_a_socket_pushes_each_move_with_only_its_new_events(site, game):
    table = site.table(game, ["open", "novice", "novice"])
    with table.socket(0) as listener:
        pushes = [hear(listener)]
        table.play_to_the_end()
        while not pushes[-1]["result"]:
            pushes.append(hear(listener))
        whole = table.look(0)
    assert [event for push in pushes for event in push["view"]["events"]] == whole["view"]["events"]
    versions = [push["version"] for push in pushes]
    assert versions == list(range(versions[0], whole["version"] + 1))
    since = pushes[-2]["view"]["event_count"]
    assert {"type": "table"} | table.do("GET", f"?since={since}", table.tokens[0]) == pushes[-1]


def test_a_lesson_is_the_same_game_every_time_and_other_games_are_not(site):
    def record(**settings):
        table = site.table("cafe", ["open", "search", "random"], **settings)
        table.play_to_the_end()
        return table.do("GET", "/record")

    first, second = record(lesson=7), record(lesson=7)
    assert (first["deals"], first["result"]) == (second["deals"], second["result"])
    assert sorted(first["moves"]) == sorted(second["moves"])
    assert record()["deals"] != record()["deals"]


@pytest.mark.parametrize(
    "table",
    [{"seats": ["open", "open", "novice"]}, {"seats": ["open", *["novice"] * 2], "lobby": True}],
)
def test_nobody_can_fix_the_deal_of_a_game_with_others(site, table):
    asked = site.http.post("api/tables", json={"game": "zoo", "lesson": 1} | table)
    assert refusal(asked) == (422, "lesson")


def test_a_bot_that_thinks_too_long_stalls_nothing_and_is_moved_for(new_site, monkeypatch):
    released, choose = threading.Event(), Bot.choose

    def ponder(bot, view):
        if bot.spec.playouts:
            released.wait(PATIENCE * 2)
        return choose(bot, view)

    monkeypatch.setattr(Bot, "choose", ponder)
    site = new_site(bot_seconds=1)
    try:
        stuck = site.table("zoo", ["search", "open", "open"])
        assert site.table("cafe", ["novice"] * 3).play_to_the_end()
        until(lambda: stuck.look()["view"]["sealed"] == [0])
    finally:
        released.set()


def test_a_short_search_overtakes_long_ones_that_are_waiting(monkeypatch):
    released, order = threading.Event(), []
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(Bot, "choose", lambda b, _: (released.wait(PATIENCE), order.append(b.name)))

    async def ask_all():
        with closing(BotThreads(PATIENCE)) as bots:
            asked = [bots._ask(Bot(name), None) for name in ["search:900000"] * 3 + ["search"]]
            released.set()
            await asyncio.gather(*asked)

    asyncio.run(ask_all())
    assert order.index("search") <= 1


def test_a_bots_illegal_move_is_replaced(site, monkeypatch):
    choose = Bot.choose
    monkeypatch.setattr(Bot, "choose", lambda b, v: "dance" if b.name == "random" else choose(b, v))
    assert site.table("cafe", ["random"] * 3).play_to_the_end()


@pytest.mark.parametrize(("query", "seat"), [("", None), ("?seat=1", 1), ("?seat=all", None)])
def test_a_replay_has_a_frame_for_every_position(site, query, seat):
    table = site.table("cafe", ["novice"] * 3)
    table.play_to_the_end()
    record = table.do("GET", "/record") | {"names": ["あき", "<b>", "\x1b"]}
    saved = json.dumps(record, ensure_ascii=False).encode("cp932")
    replay = site.http.post(f"api/replay{query}", content=saved).json()
    game, frames = zoocafe.load(record), replay["frames"]
    told = game.open_view() if "all" in query else game.view(seat).to_dict()
    assert replay["names"] == ["あき", "<b>", "?"]
    assert len(frames) == len(record["moves"]) + 1
    assert [event for frame in frames for event in frame["events"]] == told["events"]
    assert ("open" in frames[0]) == ("all" in query)


def test_a_bad_record_is_refused_with_its_place(site):
    record = zoocafe.new("zoo", seed=1).to_record()
    refused = site.http.post("api/replay", json=record | {"moves": ["0 play panda1"]})
    assert refusal(refused) == (422, "at.move")
    assert refusal(site.http.post("api/replay?seat=4", json=record)) == (422, "bad.seat")
