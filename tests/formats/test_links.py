"""Links that carry rules or a game."""

import json
import random
import zlib
from pathlib import Path

import pytest
from samples import CASES, case, refusal

import zoocafe
from zoocafe.engine.definition import GAMES
from zoocafe.formats import envelope
from zoocafe.formats.envelope import Envelope, seal, unseal
from zoocafe.formats.links import game_link, game_of, open_link, rules_link

RELEASED = json.loads((Path(__file__).parents[1] / "released/2/links.json").read_text("utf-8"))
CAFE = GAMES["cafe"]
RULES = CAFE.options.read({"capacity": 3, "skills": "tuned"})
CODE = rules_link(CAFE, RULES)
HEAD = unseal(CODE).head


def sealed_by_hand(data):
    digits = envelope._spelled(int.from_bytes(data + zlib.crc32(data).to_bytes(4)))
    return envelope._spelled(len(digits)).zfill(2) + digits


def deflated(text):
    return b"\x01" + zlib.compress(text, 9, -15)


def whole(game):
    """A record whose moves' words are in one order, and all that happened in it."""
    record = game.to_record()
    return record | {"moves": [sorted(move.split()) for move in record["moves"]]}, game.open_view()


@pytest.mark.parametrize("sample", RELEASED, ids=lambda sample: sample["about"])
def test_a_released_link_keeps_its_meaning(sample):
    link = open_link(sample["code"])
    assert (link.kind, link.game.name) == (sample["kind"], sample["game"])
    assert link.options == link.game.options.read(sample["options"])
    if link.kind == "game":
        assert game_of(link).to_record() == zoocafe.load(sample["record"]).to_record()


def test_rules_are_spelled_out_whatever_they_were_named():
    assert HEAD["options"] == RULES.to_dict()
    assert len(HEAD["options"]["skills"]) == 6
    assert (
        open_link(rules_link(CAFE, CAFE.options.read({"skills": "none"}))).options.skills.cat
        is None
    )


@pytest.mark.parametrize("path", sorted(CASES.glob("*.json")), ids=lambda path: path.stem)
def test_a_game_comes_back_whole_from_a_short_link(path):
    game = zoocafe.load(path)
    game.notes = {"names": ["あき 🐼", "<b>", "", "expert"][: game.players]}
    game.notes["autoplayed"] = [{"move": 2, "cause": "timer"}]
    code = game_link(game)
    assert code.isalnum()
    assert len(code) < 300
    assert whole(game_of(open_link(code))) == whole(game)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("moves", [0, 9, 10_000])
def test_so_does_a_random_game_at_any_point(name, moves):
    game, luck = zoocafe.new(name, seed=moves), random.Random(moves)
    while game.to_move and game.move_count < moves:
        seat = luck.choice(game.to_move)
        game.play(seat, luck.choice(game.legal_moves(seat)))
    assert game_of(open_link(game_link(game))).to_record() == game.to_record()


def test_a_records_other_notes_stay_at_home():
    game = zoocafe.load(case() | {"terminal": {"seed": 5}})
    assert game_of(open_link(game_link(game))).notes == {}


@pytest.mark.parametrize(
    "received",
    [
        *(
            CODE + after
            for after in (".", ")", "。", "%E3%81%A7%E3%81%99", "%20thanks", "lol", "%")
        ),
        f"{CODE[:20]}%0D%0A%3E%20{CODE[20:]}",
        f"{CODE[:20]}\u200b{CODE[20:]}",
        "".join(f"%{ord(letter):X}" for letter in CODE),
    ],
)
def test_a_link_survives_chat_apps_and_mail(received):
    assert open_link(received).options == RULES


def test_any_cut_or_changed_letter_is_noticed():
    for at, letter in enumerate(CODE):
        assert "part of this link is missing" in refusal(open_link, CODE[:at])
        changed = CODE[:at] + "xy"[letter == "x"] + CODE[at + 1 :]
        assert refusal(open_link, changed).startswith(("this link was damaged", "part of this"))


@pytest.mark.parametrize(
    ("code", "said"),
    [
        (sealed_by_hand(b"\x02anything"), "a newer zoocafe"),
        (seal(Envelope(HEAD | {"kind": "poem"})), "a newer zoocafe"),
        (seal(Envelope(HEAD | {"game": ["go"]})), "a newer zoocafe"),
        (seal(Envelope(HEAD | {"options": {"dice": 2}})), "may need an update.*“dice”"),
        (seal(Envelope({"kind": "rules", "game": "zoo"})), "damaged"),
        (sealed_by_hand(b"\x01\xff"), "damaged"),
        (sealed_by_hand(deflated(b"[]")), "damaged"),
        (sealed_by_hand(deflated(b"\xff")), "damaged"),
        (sealed_by_hand(deflated(b"[" * 9000)), "damaged"),
        (sealed_by_hand(deflated(b" " * 2_000_000)), "larger than any"),
        ("z" * 4000, "larger than any"),
        ("0" * 1_000_000, "larger than any"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_link_is_refused_with_its_cause(code, said):
    with pytest.raises(zoocafe.Problem, match=said):
        open_link(code)


def test_a_game_that_would_unpack_into_another_is_refused():
    head, tail = unseal(game_link(zoocafe.load(case())))
    others = [Envelope(head | {"options": head["options"] | {"lock": False}}, tail)]
    others += [Envelope(head | {"players": "many"}, tail), Envelope(head, b"\x01" + tail)]
    others += [Envelope(head, tail[:at] + b"\x55" + tail[at + 1 :]) for at in (0, 9, len(tail) - 1)]
    for other in others:
        assert "damaged" in refusal(game_of, open_link(seal(other)))


def test_what_no_link_could_open_is_not_packed():
    assert "too large for a link" in refusal(seal, Envelope(HEAD | {"note": "a" * 16_000}))
    assert "too large for a link" in refusal(seal, Envelope(HEAD, bytes(2_300)))
