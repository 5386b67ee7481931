"""Whatever happens to a file, reading it gives a sound result or a `Problem` that can be said."""

import json
import random
from collections import Counter

import pytest
from samples import case

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.formats.records import parse_records
from zoocafe.formats.rules_file import parse_rules
from zoocafe.text import files
from zoocafe.text.messages import LANGUAGES, Speaker, printable

ODD_VALUES = [None, True, -1, 0, 3, 2**70, 1.5, float("inf"), "", "３", "\ud800", "panda3", [], {}]
ODD_VALUES += ["0 bid", "1 play panda3", "none", [[]], [None] * 4, {"cat": 1}, "9" * 5000]
ODD_BYTES = [b"", b"\0", b"\xff", b"\n", b'"', b"\\", b"[", b"}", b"=", b"-", b"9", b"e", b"."]
ODD_BYTES += [text.encode() for text in ("“", "　", "猫", "²", "\u2028", "'''", "1979-05-27")]
RULES = {
    "zoo": 'game = "zoo"\nrounds = 1\ntiebreak = "share"\nlock = false\n',
    "cafe": 'game = "cafe"\ncapacity = 3\n[skills]\n'
    'cat = { effect = "add", target = "low", points = 2 }\n',
}
CASES = ["zoo-leader-locks", "cafe-tie-goes-to-holder"]


def outcomes(read, samples):
    counts = Counter()
    for sample in samples:
        try:
            read(sample)
            counts["read"] += 1
        except zoocafe.Problem as problem:
            for language in LANGUAGES:
                said = Speaker(language).say(problem.message)
                assert said == printable(said)
            counts["refused"] += 1
    return counts.keys()


def damaged(data, luck):
    for _ in range(luck.randint(1, 2)):
        at = luck.randrange(len(data))
        data = data[:at] + luck.choice(ODD_BYTES) + data[at + luck.choice([0, 0, 1, 5]) :]
    return data


def mutated(value, luck):
    """The same data with one part replaced, dropped or repeated."""
    if not isinstance(value, dict | list) or not value or luck.random() < 0.15:
        return luck.choice(ODD_VALUES)
    value = value.copy()
    key = luck.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if luck.random() < 0.15:
        del value[key]
    elif isinstance(value, list) and luck.random() < 0.2:
        value[key] = luck.choice(value)
    else:
        value[key] = mutated(value[key], luck)
    return value


def round_trip(text):
    for game in parse_records(text):
        assert zoocafe.load(game.to_record()).to_record()["moves"] == game.to_record()["moves"]


@pytest.mark.parametrize("name", CASES)
def test_records_with_a_changed_value(name):
    luck, record = random.Random(name), case(name)
    samples = (json.dumps(mutated(record, luck)) for _ in range(600))
    assert outcomes(round_trip, samples) == {"read", "refused"}


@pytest.mark.parametrize("name", CASES)
def test_records_with_damaged_bytes(name):
    luck, data = random.Random(name), json.dumps(case(name)).encode()
    samples = (damaged(data, luck) for _ in range(600))
    assert outcomes(lambda data: round_trip(files.decode(data)), samples) == {"read", "refused"}


@pytest.mark.parametrize("game", RULES)
def test_rules_files_with_damaged_bytes(game):
    def read(data):
        options = parse_rules(files.decode(data), find_game(game)).to_dict()
        assert zoocafe.new(game, options=options).to_record()["options"] == options

    luck = random.Random(game)
    samples = (damaged(RULES[game].encode(), luck) for _ in range(1500))
    assert outcomes(read, samples) == {"read", "refused"}
