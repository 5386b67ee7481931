"""The envelope of every link: a JSON object and some raw bytes, as letters and digits.

docs/formats.md gives the layout. Chat apps take `-`, `_` and `=` for punctuation or markup, which
is why this is base 62 and not base64url.
"""

import json
import re
import string
import zlib
from typing import Any, NamedTuple
from urllib.parse import unquote

from zoocafe.text import files
from zoocafe.text.messages import Problem

LINK_FORMAT = 1
MAX_CODE_CHARACTERS = 3_000
MAX_HEAD_BYTES = 16_000

_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase
_LENGTH_DIGITS, _CHECK_BYTES = 2, 4
_LINE_BREAKS = re.compile(r"[\s>\u00ad\u200b]+")  # With a quoted mail's marks.
_RAW_DEFLATE = -zlib.MAX_WBITS
# What deflate may refer back to. It is part of format 1: a change would spoil every link.
_DICTIONARY = (
    b'"autoplayed":[{"move":1,"cause":"timer"},{"move":2,"cause":"stand_in"},{"cause":"left"}]'
    b'"opening":"sealed","bidding":"sealed","bid_cards":"any","residents":"face-down",'
    b'"accept_bonus":0,"refuse_bonus":0,"quarrels":[],"quarrel_points":3,'
    b'"free_capacity":"unlimited","in-turn","face-up","one-suit","double","cafe":"rival",'
    b'"matching","distinct","highest","remove","extra-round",false'
    b'{"kind":"game","game":"zoo","options":{"rounds":2,"tiebreak":"share","discards":3,'
    b'"enclosures":3,"lock":true},"players":4,"first":0,"names":["novice","search","learned",'
    b'"expert"],"bots":[null,"learned","learned","learned"]'
    b'{"kind":"rules","game":"cafe","options":{"capacity":4,"end_hand":2,'
    b'"opening_counts_for":"held","skills":{'
    b'"hedgehog":{"effect":"add","target":"lowest","points":5},'
    b'"rabbit":{"effect":"add","target":"all","points":1},'
    b'"cat":{"effect":"flip","target":"lowest"},'
    b'"owl":{"effect":"add","target":"even","points":3},'
    b'"dog":{"effect":"add","target":"odd","points":3},'
    b'"crocodile":{"effect":"flip","target":"low"}}}'
)


class Envelope(NamedTuple):
    head: dict[str, Any]
    tail: bytes = b""


def seal(envelope: Envelope) -> str:
    """The code that follows `#/link/` in an address."""
    text = json.dumps(envelope.head, ensure_ascii=False, separators=(",", ":"))
    head = text.encode(errors="replace")
    packer = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_DICTIONARY)
    data = bytes([LINK_FORMAT]) + packer.compress(head) + packer.flush() + envelope.tail
    digits = _spelled(int.from_bytes(data + _check(data)))
    if len(head) > MAX_HEAD_BYTES or len(digits) > MAX_CODE_CHARACTERS:
        raise Problem("link.too_much")
    return _spelled(len(digits)).zfill(_LENGTH_DIGITS) + digits


def unseal(code: str) -> Envelope:
    """A code states its own length, so whatever a message has put after it is ignored."""
    if len(code) > 3 * MAX_CODE_CHARACTERS:
        raise Problem("link.large")
    code = _LINE_BREAKS.sub("", unquote(code))
    code = code[: len(code) - len(code.lstrip(_DIGITS))]
    length = _number(code[:_LENGTH_DIGITS])
    digits = code[_LENGTH_DIGITS:][:length]
    if length > MAX_CODE_CHARACTERS:
        raise Problem("link.large" if len(digits) > MAX_CODE_CHARACTERS else "link.damaged")
    if not digits or len(digits) < length:
        raise Problem("link.cut_short")
    whole = as_bytes(_number(digits))
    data, check = whole[:-_CHECK_BYTES], whole[-_CHECK_BYTES:]
    if not data or check != _check(data):
        raise Problem("link.damaged")
    if data[0] > LINK_FORMAT:
        raise Problem("link.newer")
    return _unpacked(data[1:])


def _unpacked(data: bytes) -> Envelope:
    unpacker = zlib.decompressobj(_RAW_DEFLATE, _DICTIONARY)
    try:
        text = unpacker.decompress(data, MAX_HEAD_BYTES + 1)
    except zlib.error:
        raise Problem("link.damaged") from None
    if len(text) > MAX_HEAD_BYTES:
        raise Problem("link.large")
    try:
        _, head = next(files.json_values([text.decode()]))
    except ValueError:
        raise Problem("link.damaged") from None
    if not unpacker.eof or not isinstance(head, dict):
        raise Problem("link.damaged")
    return Envelope(head, unpacker.unused_data)


def as_bytes(number: int) -> bytes:
    return number.to_bytes((number.bit_length() + 7) // 8)


def _check(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(_CHECK_BYTES)


def _spelled(number: int) -> str:
    digits = ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return digits


def _number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number
