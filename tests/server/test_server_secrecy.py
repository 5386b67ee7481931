"""Pairs of games that differ only in what a viewer can't know send that viewer the same bytes."""

import copy
import random

import pytest
from server_harness import GAMES, PATIENCE

import zoocafe
from zoocafe.tables import room

LONGEST = 30


def twin_deals(name, seed):
    """Seats 1 and 2 swap a card, and every later round is dealt differently."""
    record = zoocafe.new(name, 4, seed).to_record()
    twin = copy.deepcopy(record)
    hands = twin["deals"][0]
    hands[1][-1], hands[2][-1] = hands[2][-1], hands[1][-1]
    twin["deals"][1:] = zoocafe.new(name, 4, seed + 1).to_record()["deals"][1:]
    return record, twin


def after(game, seat, move):
    game = copy.copy(game)
    game.play(seat, move)
    return game


def twin_moves(records, viewer, differ_from, seed):
    """Moves for both games while they look alike. From a move on, they differ where they can."""
    chance, (game, twin), moves = random.Random(seed), map(zoocafe.load, records), []
    while game.to_move and len(moves) < LONGEST:
        seat = chance.choice(game.to_move)
        ours, theirs = game.legal_moves(seat), twin.legal_moves(seat)
        pairs = [(move, move) for move in chance.sample(ours, len(ours)) if move in theirs][:20]
        if len(moves) >= differ_from:
            pairs = [(chance.choice(ours), chance.choice(theirs)) for _ in range(10)] + pairs
        for move, twin_move in pairs:
            following = after(game, seat, move), after(twin, seat, twin_move)
            if following[0].view(viewer) == following[1].view(viewer):
                game, twin = following
                moves.append((seat, move, twin_move))
                break
        else:
            break
    return moves


def transcript(site, monkeypatch, record, moves, viewer, guesses):
    """Every byte that a viewer is sent, who pokes at every route after every move."""
    monkeypatch.setattr(room, "new", lambda *_: zoocafe.load(record))
    table = site.table(record["game"], ["open"] * 4)
    token, made, sent = table.tokens.get(viewer), [0] * 4, []

    def ask(method, route, body=None, token=token):
        response = table.ask(method, route, token, body)
        headers = [header for header in response.headers.raw if header[0] != b"date"]
        if b"gzip" in dict(headers).values():  # Its length depends on the table's id.
            headers = [header for header in headers if header[0] != b"content-length"]
        sent.append(f"{response.status_code} {headers} {response.text}")

    with table.socket(viewer) as listener:
        sent.append(listener.recv(PATIENCE))
        for number, (seat, move) in enumerate(moves):
            made[seat] += 1
            assert table.move(seat, move, made[seat]).status_code == 200
            sent.append(listener.recv(PATIENCE))
            ask("GET", "")
            # Someone else's move can't be legal, but its refusal might tell whose cards they are.
            ask("POST", "/moves", {"move": guesses[number], "decision": made[viewer or 0] + 1})
            if number % 5 == 0 or number == len(moves) - 1:
                ask("POST", "/moves", {"move": guesses[number], "decision": made[seat]})
                ask("GET", "?since=3", token=table.host)
                ask("GET", "/record")
                ask("POST", "/rematch")
                with table.socket(viewer) as rejoined:
                    sent += [rejoined.recv(PATIENCE), listener.recv(PATIENCE)]
                if viewer is None:
                    sent.append(listener.recv(PATIENCE))
    return [text.replace(table.id, "TABLE") for text in sent]


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("viewer", [0, None], ids=["seat", "spectator"])
@pytest.mark.parametrize(("differ_from", "least"), [(0, 3), (4, 12)], ids=["opening", "later"])
def test_twin_games_send_the_same_bytes(site, monkeypatch, name, viewer, differ_from, least):
    attempts = (
        (r := twin_deals(name, s), twin_moves(r, viewer, differ_from, s)) for s in range(200)
    )
    records, moves = next(
        (records, moves)
        for records, moves in attempts
        if len(moves) >= least and any(move != twin_move for _, move, twin_move in moves)
    )
    guesses = [guess(records[0], moves, number) for number in range(len(moves))]
    ours, theirs = (
        transcript(site, monkeypatch, record, [(m[0], m[side]) for m in moves], viewer, guesses)
        for side, record in enumerate(records, 1)
    )
    assert ours == theirs


def guess(record, moves, number):
    """The first game's move, with its last word changed for the card that was swapped."""
    return " ".join([*moves[number][1].split()[:-1], record["deals"][0][1][-1]])


@pytest.mark.parametrize("name", GAMES)
def test_the_comparison_notices_a_secret_that_a_seat_is_told(site, monkeypatch, name):
    ours, theirs = (transcript(site, monkeypatch, r, [], 1, []) for r in twin_deals(name, 0))
    assert ours != theirs


def test_tokens_and_the_lessons_number_are_sent_to_nobody_and_tokens_are_not_kept(new_site, caplog):
    caplog.set_level("INFO")
    site = new_site()
    table = site.table("cafe", ["open", "novice", "novice"], lesson=987_654_321_123)
    claim = table.do("POST", "/claims", body={"seat": 0, "name": ""})
    table.play_to_the_end()
    table.do("POST", "/rematch", table.host)
    tokens = [table.host, table.tokens[0], claim["token"]]
    sent = "".join(table.ask("GET", r, t).text for r in ("", "/record") for t in (None, *tokens))
    (stored,) = site.sql("SELECT group_concat(seating || coalesce(deal, '')) FROM tables")[0]
    assert "987654321123" not in sent
    for token in tokens:
        assert len(token) >= 32
        assert token not in sent + stored + caplog.text


@pytest.mark.parametrize("path", ["api/tables", "api/tables/", "api/tables/%25", "openapi.json"])
def test_nobody_can_list_tables(site, path):
    table = site.table()
    response = site.http.get(path)
    assert response.status_code == 404
    assert table.id not in response.text
