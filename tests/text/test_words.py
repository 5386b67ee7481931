"""Every template exists in every language, and asks for no value that English doesn't have."""

import re
from pathlib import Path

import pytest

import zoocafe
from zoocafe.text.messages import LANGUAGES, Speaker, read_words

PACKAGE = Path(zoocafe.__file__).parent


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("words.toml")), ids=lambda path: str(path.relative_to(PACKAGE))
)
def test_no_translation_is_missing(path):
    for key, texts in read_words(path).items():
        assert sorted(texts) == sorted(LANGUAGES), key
        values = {language: set(re.findall(r"\{(\w+)", text)) for language, text in texts.items()}
        assert values["ja"] <= values["en"], key


@pytest.mark.parametrize(
    ("language", "winners", "names"),
    [
        ("en", [0], "Aki won"),
        ("en", [0, 1], "Aki and you shared"),
        ("en", [0, 1, 2], "Aki, you and Chie shared"),
        ("ja", [0, 1, 2], "Aki、あなた、Chieが"),
    ],
)
def test_a_list_of_people_reads_as_it_is_spoken(language, winners, names):
    speaker = Speaker(language, ["Aki", "Ben", "Chie"], you=1)
    assert speaker.word("event.game_over", winners=winners, score=9).startswith(names)


def test_a_refusal_can_be_said_in_japanese():
    game = zoocafe.new("zoo", seed=1)
    with pytest.raises(zoocafe.IllegalMove) as refused:
        game.play(0, game.legal_moves(0)[0].rpartition(" ")[0])
    assert Speaker("ja").say(refused.value.message) == "捨て札はちょうど3枚です"
