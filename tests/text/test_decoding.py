import io

import pytest
from samples import SAVINGS, refusal

from zoocafe.text.decoding import pieces_of
from zoocafe.text.files import decode

TEXT = "play パンダ3\nlock ゾウ ｸﾏ１０\n"


class Trickle(io.BytesIO):
    """A pipe that gives twelve bytes, and then one at a time."""

    def read1(self, size=-1):
        return self.read(1 if self.tell() else 12)


@pytest.mark.parametrize("saved", SAVINGS)
def test_every_encoding_gives_the_same_text(saved):
    assert decode(saved(TEXT)) == TEXT


@pytest.mark.parametrize("saved", SAVINGS)
def test_characters_and_line_ends_may_be_split_between_reads(saved):
    assert "".join(pieces_of(Trickle(saved(TEXT)))) == TEXT


@pytest.mark.parametrize("saved", SAVINGS)
def test_a_long_file_is_read_whole(saved):
    assert decode(saved(TEXT * 5_000)) == TEXT * 5_000


def test_shift_jis_is_recognised_after_a_long_run_of_ascii():
    text = "x" * 200_000 + "草原"
    assert decode(text.encode("cp932")) == text


@pytest.mark.parametrize("saved", SAVINGS)
@pytest.mark.parametrize(
    "text", ["game=zoo", "game=cafe\n#猫", "game = ｽﾞｰ･ｽﾄｯｸ\n", "game = zoo # 表\n\x1a"]
)
def test_a_file_with_little_to_go_by_is_read(saved, text):
    assert decode(saved(text)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp932"])
def test_the_first_japanese_character_may_straddle_two_reads(encoding):
    text = "x" * (2**16 - 1) + "葵\n"
    assert decode(text.encode(encoding)) == text


def test_a_file_that_changes_encoding_is_refused_rather_than_garbled():
    mixed = "さくら".encode() + b" " * 100_000 + "さくら".encode("cp932")
    assert "save it as UTF-8" in refusal(decode, mixed)


def test_a_line_is_given_before_the_next_is_read():
    pipe = Trickle(b"play panda3\nplay bear7\n")
    assert next(pieces_of(pipe)) == "play panda3\n"
    assert pipe.tell() == 12
