"""The wire is declared once. The server's tests hold every answer that they get to its type."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from pydantic import ValidationError
from wire import DESCRIBER, check

from zoocafe.api.routes import ROUTES
from zoocafe.tables.wire.answers import Joined


def test_the_description_and_the_clients_types_are_up_to_date():
    for path, text in DESCRIBER["files"]().items():
        assert path.read_text("utf-8") == text, "run: python .ci/describe_wire.py"


@pytest.mark.parametrize(
    "answer", [{"seat": 0}, {"seat": "0", "token": ""}, {"seat": 0, "token": "", "chair": 0}]
)
def test_an_answer_that_strays_from_its_type_is_noticed(answer):
    with pytest.raises(ValidationError):
        check(Joined, json.dumps(answer))


def test_the_manual_lists_every_route():
    page = (Path(__file__).parents[2] / "docs/http.md").read_text("utf-8")
    page = re.sub(r"\{[\w,]+\}", "{}", page.replace("…/", "api/tables/{}/"))
    page = page.replace("words/{}/workshop", "words/{}/{}")
    written = {f"{route.method} api/{re.sub(r'{[a-z]+}', '{}', route.path)}" for route in ROUTES}
    assert written == set(re.findall(r"`([A-Z]+ api/[^`?]+)", page))


def test_routes_and_tables_load_no_server():
    program = "import sys, zoocafe.api.routes; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "zoocafe.tables.hall" in loaded
    assert not {"starlette", "uvicorn", "sqlite3", "zoocafe.server"} & set(loaded)
