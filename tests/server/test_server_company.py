"""At the table: who is here, stand-ins, the timer, lost seats, reactions and rematches."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

from server_harness import hear, hear_refusal, refusal, until


def claim(table, seat):
    made = table.do("POST", "/claims", body={"seat": seat, "name": "It's me"})
    return f"/claims/{made['claim']}", made["token"]


def test_everyone_sees_who_comes_and_goes(site):
    table = site.table()
    with table.socket(0) as listener:
        with table.socket(1), table.socket():
            hear(listener, lambda seen: seen["spectators"] == 1)
        hear(listener, lambda seen: not seen["spectators"] and not seen["seats"][1]["connected"])
        table.look(1)
        hear(listener, lambda seen: seen["seats"][1]["connected"])
        listener.send('{"type": "ping"}')
        hear(listener, lambda message: message == {"type": "pong"})


def test_a_caller_without_a_socket_is_away_after_a_silence(new_site):
    table = new_site(away_seconds=1).table()
    with table.socket(0) as listener:
        seen = hear(listener, lambda seen: not seen["seats"][1]["connected"])
    assert seen["seats"][0]["connected"]


def test_old_sockets_never_lock_a_seat_out(site):
    table = site.table()
    with ExitStack() as stack:
        sockets = []
        for _ in range(9):
            sockets.append(stack.enter_context(table.socket(0)))
            assert hear(sockets[-1])["seat"] == 0
        assert hear_refusal(sockets[0]) == (409, "limit.devices")
        table.play(0)
        for listener in sockets[1:]:
            hear(listener, lambda seen: seen["view"]["sealed"] == [0])


def test_a_socket_with_a_wrong_token_or_table_is_refused(site):
    table = site.table()
    for hello in ({"token": "guess"}, {"token": ""}, {"token": table.tokens[0], "host_token": "x"}):
        with table.socket(hello=json.dumps(hello)) as listener:
            assert hear(listener)["status"] == 401
    with replace(table, id="nowhere").socket() as listener:
        assert hear_refusal(listener) == (404, "no_table")


def test_a_bot_stands_in_for_someone_away_until_they_return(new_site):
    site = new_site()
    table = site.table()
    assert refusal(table.ask("POST", "/seats/1/stand-in", table.tokens[0])) == (409, "not_away")
    table.leave(1)
    assert refusal(table.ask("POST", "/seats/1/stand-in")) == (401, "needs.token")
    table.do("POST", "/seats/1/stand-in", table.tokens[0])
    until(lambda: table.look()["view"]["sealed"] == [1])
    site.restart()
    assert table.look()["seats"][1]["stand_in"]
    with table.socket(1) as listener:
        hear(listener, lambda seen: not seen["seats"][1]["stand_in"])
    assert table.play_to_the_end()


def test_the_timer_moves_for_whoever_runs_out_and_stops_when_all_have_left(site):
    table = site.table(turn_seconds=1, first=0)
    with table.socket() as listener:
        assert hear(listener)["seconds_left"] in (0, 1)
        hear(listener, lambda seen: seen["view"]["phase"] == "play")
    for seat in range(3):
        table.leave(seat)
    stopped = table.look()
    assert (stopped["seconds_left"], stopped["status"]) == (None, "playing")
    assert not any(seat["stand_in"] for seat in stopped["seats"])
    assert table.look(0)["seconds_left"] is not None
    for seat in range(3):
        table.leave(seat)


def test_without_a_timer_there_is_no_clock(site):
    assert site.table().look(0)["seconds_left"] is None


def test_a_lost_seat_comes_back_with_the_hosts_approval(new_site):
    site = new_site()
    table = site.table()
    hand, lost = table.look(1)["view"]["mine"], table.tokens[1]
    route, token = claim(table, 1)
    rival, _ = claim(table, 1)
    assert refusal(table.ask("GET", "", token)) == (401, "token")
    assert table.look(0)["claims"] == table.look()["claims"] == []
    assert refusal(table.ask("POST", route, table.tokens[0], {"approve": True}))[0] == 403
    site.restart()
    asked = table.do("GET", token=table.host)["claims"][0]
    assert (f"/claims/{asked['claim']}", asked["seat"], asked["name"]) == (route, 1, "It's me")
    assert table.do("GET", route) == {"status": "waiting"}
    with table.socket(1) as old_device:
        hear(old_device)
        table.do("POST", route, table.host, {"approve": True})
        assert hear_refusal(old_device) == (401, "token")
    assert [table.do("GET", r)["status"] for r in (route, rival)] == ["approved", "refused"]
    assert table.do("GET", token=token)["view"]["mine"] == hand
    assert refusal(table.ask("GET", "", lost)) == (401, "token")
    assert refusal(table.ask("POST", rival, table.host, {"approve": True}))[0] == 409


def test_a_refused_claim_gives_nothing_and_claims_cannot_pile_up(site):
    table = site.table(seats=["open", "open", "novice"])
    assert refusal(table.ask("POST", "/claims", body={"seat": 2, "name": ""})) == (
        409,
        "claim.nobody",
    )
    route, token = [claim(table, 0) for _ in range(8)][-1]
    assert refusal(table.ask("POST", "/claims", body={"seat": 0, "name": ""})) == (
        429,
        "claim.many",
    )
    table.do("POST", route, table.host, {"approve": False})
    assert table.do("GET", route) == {"status": "refused"}
    assert refusal(table.ask("GET", "", token)) == (401, "token")
    assert table.look(0)["seat"] == 0


def test_while_the_host_is_away_guests_give_back_the_seats_of_others_who_are_away(new_site):
    table = new_site(away_seconds=1).table(joining=0)
    table.join(table.host)
    table.join()
    table.join()
    (route, token), (guests_route, _) = claim(table, 0), claim(table, 2)
    approval = (table.tokens[1], {"approve": True})
    with table.socket(0) as host:
        hear(host)
        assert refusal(table.ask("POST", route, *approval)) == (403, "needs.host")
    with table.socket(1) as guest, table.socket(2) as other:
        hear(other)
        assert [c["seat"] for c in hear(guest, lambda seen: seen["claims"])["claims"]] == [0]
        assert refusal(table.ask("POST", guests_route, *approval)) == (403, "needs.host")
    with table.socket(1) as guest:
        hear(guest, lambda seen: [c["seat"] for c in seen["claims"]] == [0, 2])
    table.do("POST", route, *approval)
    assert refusal(table.ask("GET", "", table.host)) == (401, "token")
    back = table.do("GET", token=token)
    assert (back["seat"], back["host"], [c["seat"] for c in back["claims"]]) == (0, True, [2])


def test_reactions_reach_everyone_but_cannot_flood(site):
    table = site.table()
    wow = ("POST", "/reactions", table.tokens[2], {"reaction": "wow"})
    with table.socket() as listener:
        hear(listener)
        table.do(*wow)
        assert hear(listener) == {"type": "reaction", "seat": 2, "reaction": "wow"}
    assert refusal(table.ask(*wow[:3], {"reaction": "<b>"})) == (422, "body.value")
    assert refusal(table.ask(*wow[:2], None, wow[3])) == (401, "needs.token")
    until(lambda: table.ask(*wow).status_code == 429)


def test_a_rematch_keeps_the_people_and_the_tally_and_deals_afresh(new_site):
    site = new_site()
    table = site.table("cafe", ["open", "novice", "novice"], lesson=3, options={"capacity": 3})
    assert refusal(table.ask("POST", "/rematch", table.tokens[0])) == (409, "not_over")
    winners = table.play_to_the_end()["winners"]
    assert refusal(table.ask("POST", "/rematch")) == (401, "needs.token")
    with ThreadPoolExecutor(4) as pool:
        asked = pool.map(
            lambda t: table.do("POST", "/rematch", t), [table.host, table.tokens[0]] * 2
        )
    (following,) = {answer["table"] for answer in asked}
    site.restart()
    assert table.look()["rematch"] == following
    again = replace(table, id=following)
    assert again.do("GET", token=table.host)["host"]
    winners += again.play_to_the_end()["winners"]
    assert again.look()["tally"] == [winners.count(seat) for seat in range(3)]
    first, second = table.do("GET", "/record"), again.do("GET", "/record")
    assert (first["options"], first["names"]) == (second["options"], second["names"])
    assert first["deals"] != second["deals"]
