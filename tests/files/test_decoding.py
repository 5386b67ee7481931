import io

import pytest
from samples import SAVINGS, refusal

from zoocafe.core.decoding import pieces_of
from zoocafe.core.files import decode

TEXT = "play パンダ3\nlock ゾウ ｸﾏ１０\n"


class Trickle(io.BytesIO):
    """A pipe that gives four bytes, and then one at a time."""

    def read1(self, size=-1):
        return self.read(1 if self.tell() else 4)


@pytest.mark.parametrize("saved", SAVINGS)
def test_every_encoding_gives_the_same_text(saved):
    assert decode(saved(TEXT)) == TEXT


@pytest.mark.parametrize("saved", SAVINGS)
def test_characters_and_line_ends_may_be_split_between_reads(saved):
    assert "".join(pieces_of(Trickle(saved(TEXT)))) == TEXT


def test_shift_jis_is_recognised_after_a_long_run_of_ascii():
    text = "x" * 200_000 + "草原"
    assert decode(text.encode("cp932")) == text


def test_a_file_that_changes_encoding_is_refused_rather_than_garbled():
    mixed = "さくら".encode() + b" " * 100_000 + "さくら".encode("cp932")
    assert "save it as UTF-8" in refusal(decode, mixed)


def test_a_line_is_given_before_the_next_is_read():
    pipe = Trickle(b"one\ntwo\n")
    assert next(pieces_of(pipe)) == "one\n"
    assert pipe.tell() == 4
