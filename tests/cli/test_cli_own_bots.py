"""`--bots my_module:MyBot`."""

import json
import shlex
import signal
import sys

import pytest
from shell import FIRST_CHOICES, record, refused, run, start

import zoocafe
from zoocafe.bots import custom
from zoocafe.bots.custom import seat_bot, take_turn
from zoocafe.engine.definition import find_game
from zoocafe.formats.records import load_all
from zoocafe.games.cafe.rules.state import ACCEPT
from zoocafe.simulation.batch import bar
from zoocafe.simulation.custom_matches import Barred, CustomMatch
from zoocafe.simulation.matches import Match

BOTS = """
import os, pathlib, random, sys, time
import zoocafe
print("imported")
made, given = [], []

class First:
    def __init__(self):
        made.append(self)
    def choose(self, *given_now, **more):
        given.append((self, given_now, more))
        print("thinking")
        return given_now[0].legal_moves()[0]

class Seeded:
    def __init__(self, seed):
        self.luck = random.Random(seed)
    def choose(self, view):
        return self.luck.choice(view.legal_moves())

def dice(view):
    return random.choice(view.legal_moves())

def meets(view):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    deadline = time.monotonic() + 100
    while len(list(pathlib.Path().glob("*.pid"))) < 2 and time.monotonic() < deadline:
        time.sleep(0.02)
    return dice(view)

def hangs(view):
    print("hanging", flush=True)
    time.sleep(600)

def agreeable(view):
    return "accept" if view.to_dict()["phase"] == "answer" else view.legal_moves()[0]

def later(fault):
    def choose(view):
        return fault() if view.to_dict()["phase"] == "bid" else view.legal_moves()[0]
    return choose

raises = later(lambda: 1 / 0)
exits = later(lambda: sys.exit(3))
dies = later(lambda: os._exit(1))
cheats = later(lambda: "accept")
mumbles = later(lambda: None)
games = iter(range(6))
tires = later(lambda: "bid" * (next(games) >= 0))

class Mute:
    pass
"""


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    (tmp_path / "Mine.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    custom.find.cache_clear()
    sys.modules.pop("Mine", None)


def arena(bots, *flags):
    usual = "--games", 12, "--seed", 1, "--json", "--workers", 1
    return run("arena", "cafe", "--bots", bots, *usual, *flags)


@pytest.mark.parametrize(
    ("name", "is_custom"),
    [
        ("my_module:MyBot", True),
        ("package.module:bot", True),
        (r"C:\bots\mine.py:MyBot", True),
        ("search", False),
        ("search:300", False),
        ("search:many", False),
        ("serach:300", False),
        ("expert:mine.npz", False),
        (r"C:\bots\mine.npz", False),
        ("C:mine.npz", False),
    ],
)
def test_which_colons_mean_code(name, is_custom):
    assert custom.is_custom(name) == is_custom


def test_each_seat_of_each_game_gets_a_new_bot_which_is_given_only_its_view():
    ran = arena("Mine:First,Mine:First,novice", "--records", "games.jsonl")
    assert [bot["name"] for bot in json.loads(ran.out)["bots"]] == ["Mine:First"] * 2 + ["novice"]
    assert "thinking" in ran.err
    mine = sys.modules["Mine"]
    assert len(mine.made) == 24
    seats = {}
    for bot, (view,), more in mine.given:
        assert (type(view), more) == (zoocafe.View, {})
        assert seats.setdefault(bot, view.seat) == view.seat
    games = list(load_all("games.jsonl"))
    assert all(game.result for game in games)
    assert [game.notes["names"].index("novice") for game in games] == [2, 1, 0] * 4


@pytest.mark.parametrize("name", ["Mine:Seeded", "Mine:dice", "Mine.py:dice", "Ｍｉｎｅ：dice"])
def test_a_seed_gives_one_result(name):
    one, again = (arena(f"{name},random,random") for _ in range(2))
    assert one.code == 0
    assert one.out == again.out != arena(f"{name},random,random", "--seed", 2).out


def test_each_worker_is_a_process_and_together_they_play_the_same_games(tmp_path, capfd):
    bots = "Mine:Seeded,Mine.py:meets,random"
    two = arena(bots, "--workers", 2, "--records", "two.jsonl")
    assert two.code == 0, two
    assert len(list(tmp_path.glob("*.pid"))) == 2
    assert capfd.readouterr().out == ""
    assert two.out == arena(bots, "--records", "one.jsonl").out
    assert (tmp_path / "two.jsonl").read_bytes() == (tmp_path / "one.jsonl").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(("name", "why"), [("raises", "Mine.py, line"), ("dies", "a worker ended")])
@pytest.mark.parametrize("command", [["arena"], ["lab", "--out", "report"]])
def test_a_failure_in_a_worker_stops_the_run(command, name, why):
    ran = run(*command, "cafe", "--bots", f"Mine:{name}", "--workers", 2)
    assert (ran.code, why in ran.err) == (2, True), ran


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("sent", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command(sent):
    with start("arena", "cafe", "--bots", "Mine:hangs", "--workers", 2) as process:
        try:
            assert any(b"hanging" in line for line in process.stderr)
            process.send_signal(getattr(signal, sent))
            _, err = process.communicate(timeout=60)  # A worker would hold the pipe open.
        finally:
            process.kill()
    assert sent == "SIGKILL" or not (b"Traceback" in err or b"Warning" in err), err


def test_built_in_bots_play_in_python_as_they_do_compiled():
    game = find_game("cafe")
    table = game, game.options(), ["search:10", "novice", "random"], 5

    def results(match):
        played = match.play(3, 8, logged=True)
        records = [game.to_record() for game in match.games_in(played)]
        return played.scores.tolist(), played.winners.tolist(), records

    assert results(CustomMatch(*table)) == results(Match(*table))


@pytest.mark.parametrize("name", ["Mine:First", "Mine:agreeable"])
def test_a_bar_holds_whether_or_not_the_bot_reads_its_legal_moves(name):
    game, bot = zoocafe.new("cafe", 3, seed=1), Barred(seat_bot(name, 1), 1)
    bar(game._state, 0, [ACCEPT])
    while game.to_move:
        take_turn(game, game.to_move[0], bot)
    assert {seat for seat, move in game.moves() if move == "accept"} == {1, 2}


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("raises", "it raised ZeroDivisionError: division by zero ("),
        ("exits", "SystemExit: 3"),
        ("cheats", "“accept” is illegal (this isn’t the time to accept"),
        ("mumbles", "it returned None"),
    ],
)
@pytest.mark.parametrize("command", ["arena", "play"])
def test_a_failure_is_told_with_the_record_so_far(command, name, why):
    flags = ["--seed", 1, *(["--workers", 1] if command == "arena" else [])]
    ran = run(command, "cafe", "--bots", f"Mine:{name}", *flags, typed=FIRST_CHOICES)
    assert ran.code == 2
    assert why in ran.err
    assert "Traceback" not in ran.err
    assert ("Mine.py, line" in ran.err) == (name in ("raises", "exits"))
    game = zoocafe.load(shlex.split(ran.err.splitlines()[-1])[-1])
    assert game.view(None).to_dict()["phase"] == "bid"
    assert f"failed at move {game.move_count + 1}:" in ran.err


def test_the_records_hold_every_game_up_to_the_failure(data_folder):
    data_folder.write_text("In the way, so that the record has to be shown.")
    ran = arena("Mine:tires,novice,novice", "--records", "games.jsonl", "--workers", 1)
    *finished, broken = load_all("games.jsonl")
    assert (ran.code, ran.out) == (2, "")
    assert [bool(game.result) for game in finished] == [True] * 6
    assert json.loads(ran.err.splitlines()[-1]) == broken.to_record()


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("Yours:First", "there is no module “Yours”"),
        ("Yours.py:First", "no such file"),
        ("Mine:Frist", "did you mean “First”?"),
        ("Mine:Mute", "must be a class with a method choose"),
        ("Mine:made", "must be a class with a method choose"),
        ("needy:Bot", "No module named 'nonesuch'"),
        ("garbled:Bot", "garbled.py, line 1"),
        ("json:Bot", "another module called “json”"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_refused_before_any_game(tmp_path, name, why):
    for module, text in {"needy": "import nonesuch", "garbled": "def", "json": ""}.items():
        (tmp_path / f"{module}.py").write_text(text)
    ran = arena(name)
    assert (ran.code, ran.out) == (2, "")
    assert why in ran.err.splitlines()[-1]


def test_a_save_cannot_make_anyone_run_code(save):
    ran = run("play", "cafe", "--bots", "Mine:First", "--save", save, typed="1\n")
    assert len(sys.modules.pop("Mine").made) == 3
    custom.find.cache_clear()
    assert "--bots Mine:First,Mine:First,Mine:First" in refused("play", "--resume", save)
    assert "Mine" not in sys.modules

    command = shlex.split(ran.out.splitlines()[-1])
    assert run(*command[command.index("play") :], typed=FIRST_CHOICES).code == 0
    assert record(save)["result"]


def test_the_library_imports_nothing_for_a_name():
    with pytest.raises(zoocafe.Problem, match="there is no bot called"):
        zoocafe.bot("Mine:First")
    assert "Mine" not in sys.modules
