"""Running the command line: in this process for speed, or in its own for signals and streams."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from zoocafe import cli

CASES = Path(__file__).parents[1] / "cases"
PATIENCE = 180
"""Seconds to wait for a process that may have to compile on a busy machine."""
FIRST_CHOICES = "1 2 3\n1\n" * 150
"""Enough lines to finish any game, since what a menu refuses does no harm."""


class Ran(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, typed: str | bytes = "") -> Ran:
    data = typed.encode() if isinstance(typed, str) else typed
    stdin, out, err = io.TextIOWrapper(io.BytesIO(data)), io.StringIO(), io.StringIO()
    with mock.patch.multiple(sys, stdin=stdin, stdout=out, stderr=err):
        code = cli.run([str(argument) for argument in arguments])
    return Ran(code, out.getvalue(), err.getvalue())


def refused(*arguments) -> str:
    """The one line that bad input gets."""
    ran = run(*arguments)
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1), ran
    return ran.err


def start(*arguments, env=None, **streams) -> subprocess.Popen:
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "zoocafe", *map(str, arguments)]
    return subprocess.Popen(command, env=os.environ | (env or {}), **pipes | streams)


def record(path: Path) -> dict:
    return json.loads(path.read_text("utf-8"))
