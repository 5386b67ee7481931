"""A kernel's fingerprint changes with all that its machine code depends on, and with no more."""

import sys
from types import ModuleType

import pytest

from zoocafe.kernel import jit
from zoocafe.kernel.fingerprint import fingerprint

SOURCE = '''
import math
from collections.abc import MutableSequence
from enum import IntEnum
from types import ModuleType, SimpleNamespace
from typing import Annotated, NamedTuple
from zoocafe.kernel import jit
from zoocafe.kernel.primitives import count as tally
from zoocafe.kernel.structs import Struct, struct

VALUES, UNUSED = (1, (2, 3)), 4
other = ModuleType("other")
other.BONUS = 5

class Phase(IntEnum):
    PLAY = 6

class Pair(NamedTuple):
    left: int
    right: int = 7

@struct
class Table(Struct):
    first: int
    scores: Annotated[MutableSequence[int], 8]

@jit.hook
def score(table): ...

@jit.compiled
def own_score(table, extra=9):
    """What it is worth."""
    return tally(table.first) + other.BONUS + extra + Phase.PLAY  # A comment.

def python_only():
    return 10

def kernel(table):
    return math.exp(score(table)) - sum([VALUES[0] * 11 for _ in Pair(0)])

jit.implementations[Table] = SimpleNamespace(score=own_score)
'''


@pytest.fixture
def changes(monkeypatch):
    monkeypatch.setattr(jit, "implementations", {})
    monkeypatch.setattr(jit, "declarations", {})
    monkeypatch.setattr("zoocafe.kernel.fingerprint.implementations", jit.implementations)
    monkeypatch.setattr("zoocafe.kernel.fingerprint.declarations", jit.declarations)

    def fingerprint_of(source):
        monkeypatch.setitem(sys.modules, "rules", rules := ModuleType("rules"))
        exec(source, vars(rules))
        return fingerprint(rules.kernel, (rules.Table(),), "a compiler")

    def edit(old, new):
        assert old in SOURCE
        return fingerprint_of(SOURCE) != fingerprint_of(SOURCE.replace(old, new))

    return edit


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(2, 3)", "(2, 3.0)"),
        ("= 5", "= 0"),
        ("= 6", "= 0"),
        ("= 7", "= 0"),
        (", 8]", ", 1]"),
        ("=9", "=0"),
        ("* 11", "* 0"),
        ("+ extra", "- extra"),
        ("math.exp", "math.log"),
        ("count as", "lowest as"),
        ("jit.compiled", "jit.inlined"),
        ("    first: int", "    added: int\n    first: int"),
    ],
)
def test_an_edit_that_a_kernel_can_reach_changes_it(changes, old, new):
    assert changes(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("What it is worth.", "Its\n\n    value."),
        ("# A comment.", ""),
        ("import math\n", "import math\n\n\n"),
        ("return 10", "return 0"),
        ("), 4", "), 0"),
        ("def kernel(table)", "def kernel(table: Table)"),
    ],
)
def test_other_edits_do_not(changes, old, new):
    assert not changes(old, new)
