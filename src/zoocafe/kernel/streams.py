"""Randomness is an argument: a stream of SplitMix64 numbers, the same on every machine."""

import hashlib
import operator
import secrets

from zoocafe.kernel.jit import compiled, inlined
from zoocafe.kernel.primitives import multiply_add, shift_down
from zoocafe.kernel.scalars import plain
from zoocafe.kernel.sets import EMPTY, count, nth, only
from zoocafe.kernel.structs import Struct, struct
from zoocafe.text.messages import Problem, quoted

# SplitMix64's published constants, as signed numbers.
_STEP = 0x9E3779B97F4A7C15 - 2**64
_FIRST_MIX = 0xBF58476D1CE4E5B9 - 2**64
_SECOND_MIX = 0x94D049BB133111EB - 2**64


@struct
class Stream(Struct):
    position: int


def key_of(seed: int | None, purpose: str) -> int:
    """Where a purpose's stream starts, for any seed; without one, the system picks."""
    try:
        number = secrets.randbits(128) if seed is None else operator.index(plain(seed))
    except TypeError:
        raise Problem("bad.seed", got=quoted(repr(seed))) from None
    digest = hashlib.blake2b(f"{purpose} {number:x}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


@inlined
def _mix(bits: int) -> int:
    bits = multiply_add(bits ^ shift_down(bits, 30), _FIRST_MIX, 0)
    bits = multiply_add(bits ^ shift_down(bits, 27), _SECOND_MIX, 0)
    return bits ^ shift_down(bits, 31)


@inlined
def branch(key: int, index: int) -> int:
    """One of many unrelated keys that grow from one: a deal's, a game's, a seat's."""
    return _mix(multiply_add(index, _STEP, _mix(key)))


@inlined
def next_key(stream: Stream) -> int:
    stream.position = multiply_add(stream.position, 1, _STEP)
    return _mix(stream.position)


@inlined
def roll(stream: Stream, sides: int) -> int:
    """A number from 0 to `sides` - 1."""
    return shift_down(next_key(stream), 32) * sides >> 32


@inlined
def uniform(stream: Stream) -> float:
    return shift_down(next_key(stream), 11) / 2.0**53


@inlined
def any_member(stream: Stream, group: int) -> int:
    return nth(group, roll(stream, count(group)))


@compiled
def draw(stream: Stream, pile: int, cards: int) -> int:
    """So many cards of a pile, at random."""
    drawn = EMPTY
    left = count(pile)
    for taken in range(cards):
        drawn |= only(nth(pile ^ drawn, roll(stream, left - taken)))
    return drawn
