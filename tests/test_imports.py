"""What `import zoocafe` loads, and what it leaves until it is used."""

import subprocess
import sys

PROGRAM = """
import sys, zoocafe
from zoocafe.text.files import decode
from zoocafe.text.messages import words_of

assert decode("パンダ".encode()) == decode("パンダ".encode("utf-8-sig")) == "パンダ"
assert "why.empties" not in words_of("en", "zoo")
print(*sys.modules)
"""
TOOLS = {"tools", "coach", "lab", "printing", "training", "tables", "server", "cli"}


def test_importing_the_games_and_reading_utf_8_loads_no_tool():
    ran = subprocess.run([sys.executable, "-X", "utf8", "-c", PROGRAM], capture_output=True)
    assert ran.returncode == 0, ran.stderr
    loaded = set(ran.stdout.decode().split())
    assert {"zoocafe.games.zoo.rules.play", "zoocafe.games.cafe.rules.play"} <= loaded
    ours = [name for name in loaded if name.startswith("zoocafe.")]
    assert [name for name in ours if TOOLS & set(name.split("."))] == []
    assert not loaded & {"chardet", "jinja2", "fastapi", "rich"}
