"""Sound files to start from, and the ways that people save them."""

import json
from pathlib import Path

import pytest

import zoocafe
from zoocafe.text.messages import Speaker

CASES = Path(__file__).parents[1] / "cases"
SAVINGS = [
    pytest.param(lambda text: text.encode(), id="utf-8"),
    pytest.param(lambda text: text.encode("utf-8-sig"), id="bom"),
    pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), id="bom-crlf"),
    pytest.param(lambda text: text.replace("\n", "\r").encode(), id="cr"),
    pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="utf-16"),
    pytest.param(lambda text: ("\ufeff" + text).encode("utf-16-be"), id="utf-16-be"),
    pytest.param(lambda text: text.encode("utf-16-le"), id="utf-16-le-unmarked"),
    pytest.param(lambda text: text.encode("utf-16-be"), id="utf-16-be-unmarked"),
    pytest.param(lambda text: text.encode("utf-32"), id="utf-32"),
    pytest.param(lambda text: text.replace("\n", "\r\n").encode("cp932"), id="shift-jis"),
]


def case(name: str = "zoo-leader-locks") -> dict:
    return json.loads((CASES / f"{name}.json").read_text("utf-8"))


def written(folder: Path, content: str | bytes, name: str = "sample") -> Path:
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def refusal(read, *arguments) -> str:
    """The English of the problem that reading raises, which must also have Japanese."""
    with pytest.raises(zoocafe.Problem) as raised:
        read(*arguments)
    assert Speaker("ja").say(raised.value.message) != str(raised.value)
    return str(raised.value)
