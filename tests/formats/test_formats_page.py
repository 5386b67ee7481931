"""The examples and spellings in docs/formats.md are read as it says."""

import re
from pathlib import Path

from zoocafe.engine.definition import GAMES
from zoocafe.formats.records import parse_records
from zoocafe.formats.rules_file import parse_rules

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text("utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_record_and_the_rules_file_load():
    assert [game.move_count for game in parse_records(example("json"))] == [2]
    assert parse_rules(example("toml"), GAMES["cafe"]).skills.rabbit.points == 3


def test_every_listed_name_of_a_suit_is_understood():
    rows = re.findall(r"\| `(\w+)` \| (.*) \|", PAGE.partition("| Suit |")[2].partition("\n\n")[0])
    assert len(rows) == 11
    for suit, names in rows:
        (notation,) = (g.notation for g in GAMES.values() if f"{suit}1" in g.notation.cards.picks)
        assert {tuple(notation.words_in(name)) for name in names.split(",")} == {(suit,)}


def test_every_option_is_listed():
    for game in GAMES.values():
        assert all(f"| `{option}` |" in PAGE for option in game.options.model_fields)
