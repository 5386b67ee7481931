"""A game that only registers itself gets the checks, the bots and the commands.

It stays in processes of its own, so that no other test finds it among the games.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PATH = os.pathsep.join(
    [str(HERE.with_name("support")), *filter(None, [os.environ.get("PYTHONPATH")])]
)


def python(*arguments, typed=""):
    environment = os.environ | {"PYTHONPATH": PATH, "LC_ALL": "C.UTF-8", "PYTHONUTF8": "1"}
    command = [sys.executable, *map(str, arguments)]
    ran = subprocess.run(
        command, env=environment, input=typed, capture_output=True, encoding="utf-8", check=False
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def zoocafe(*arguments, typed=""):
    return python("-c", "import coin, zoocafe.cli; zoocafe.cli.main()", *arguments, typed=typed)


def test_it_passes_the_whole_conformance_suite():
    suite = HERE / "test_conformance.py"
    report = python("-m", "pytest", "-v", "-p", "coin", "-k", "coin", suite)
    assert report.count("PASSED") >= suite.read_text("utf-8").count("@every_table") > 5


def test_search_wins_its_arena_and_the_records_replay(tmp_path):
    records = tmp_path / "games.jsonl"
    flags = "--bots search,random,random --games 600 --seed 1 --json --records"
    search, *_ = json.loads(zoocafe("arena", "coin", *flags.split(), records))["bots"]
    assert search["interval"][0] > 1 / 3
    replays = zoocafe("replay", records, "--json").splitlines()
    assert [json.loads(line)["finished"] for line in replays] == [True] * 600


@pytest.mark.parametrize(("language", "told"), [("en", "The coins were"), ("ja", "コインは")])
def test_a_person_can_play_it_in_the_terminal(tmp_path, language, told):
    save = tmp_path / "coin.json"
    flags = "--bots", "search", "--save", save, "--lang", language
    assert zoocafe("play", "coin", *flags, typed="1\ncall tails\n").count(told) == 2
    assert json.loads(save.read_text("utf-8"))["result"]


def test_its_part_of_a_tool_is_found_with_its_words_when_used():
    program = """if True:
        import sys, coin, zoocafe
        from zoocafe.text.messages import Speaker
        view = zoocafe.new("coin", 3).view(0)
        print("coin.tools.commentary" in sys.modules, view.definition.tool("printout"))
        print(Speaker().say(view.definition.tool("commentary").moment(view.table), "coin"))
    """
    assert python("-c", program).splitlines() == ["False None", "2 calls to go"]
