"""`zoocafe lab`, as a designer uses it."""

import json
import os
import re
import signal
import socket
import time
import tracemalloc
from pathlib import Path

import pytest
from shell import CASES, PATIENCE, record, refused, run, start

import zoocafe
from zoocafe.engine.definition import find_game
from zoocafe.lab.request import Request
from zoocafe.lab.run import run_lab

QUICK = ("--bots", "novice", "--games", 300, "--no-suggestions")
MY_BOT = Path(__file__).parents[2] / "examples" / "my_bot.py"


def lab(folder, *arguments, game="cafe"):
    ran = run("lab", game, "--out", folder, *arguments)
    assert ran.code == 0, ran.err
    return record(folder / "report.json")


def page(folder):
    return (folder / "report.html").read_text("utf-8")


@pytest.mark.parametrize("game", ["cafe", pytest.param("zoo", marks=pytest.mark.slow)])
@pytest.mark.parametrize(("players", "language"), [(4, "en"), (3, "ja")])
def test_a_report_stands_alone_and_every_figure_has_an_interval(tmp_path, game, players, language):
    report = lab(tmp_path, "--games", 40, "--players", players, "--lang", language, game=game)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["report.html", "report.json"]
    assert (report["deals"], report["arms"]["main"]["bot"]) == (40, "learned")
    assert len(report["answers"]) == (6 if game == "cafe" else 0)
    assert "differences" not in report
    figures = report["arms"]["main"]["figures"]
    assert sum(figures[f"seat.{seat}"]["value"] for seat in range(players)) == pytest.approx(1)
    for figure in figures.values():
        assert figure["interval"][0] <= figure["value"] <= figure["interval"][1]
    for example in report["examples"].values():
        assert zoocafe.load(example).result
    assert f'<html lang="{language}">' in page(tmp_path)
    assert not re.search(r"<script|src=|url\(|@import", page(tmp_path))


def test_the_terminal_names_the_files_and_draws_a_sweep(tmp_path):
    (mine := tmp_path / "mine.toml").write_text('game = "cafe"\ncapacity = 3')
    asked = ("--rules", mine, "--against", "second-draft", "--sweep", "end_hand", *QUICK[:3], 30)
    said = run("lab", "cafe", "--out", tmp_path, *asked, "--no-suggestions").out
    assert "“mine.toml” against “Second draft”" in said
    assert len(re.findall(r"%  \d cards?$", said, re.MULTILINE)) == 4


def test_a_report_warns_of_rules_that_its_bots_play_poorly(tmp_path):
    (rules := tmp_path / "mine.toml").write_text('game = "cafe"\nbid_cards = "none"')
    lab(tmp_path, "--games", 1, "--rules", rules)
    assert "no better than the Intermediate bot" in page(tmp_path)
    lab(tmp_path, "--games", 1)
    assert "no better than the Intermediate bot" not in page(tmp_path)


def test_one_deal_concludes_nothing(tmp_path):
    report = lab(tmp_path, "--games", 1)
    assert report["flags"] == []
    assert {finding["verdict"] for finding in report["findings"]} == {"unknown"}


def test_the_figures_depend_on_the_seed_and_not_on_the_workers(tmp_path):
    one = lab(tmp_path, *QUICK, "--workers", 1)
    assert lab(tmp_path, *QUICK, "--workers", 3) == one
    assert lab(tmp_path, *QUICK, "--seed", 1)["arms"] != one["arms"]


def test_compared_rules_have_the_same_players(tmp_path):
    (other := tmp_path / "other.toml").write_text('game = "cafe"\ncapacity = 2')
    arms = lab(tmp_path, "--games", 20, "--against", other)["arms"]
    assert arms["main"]["weights"] == arms["against"]["weights"] == "general"
    assert arms["against"]["options"]["capacity"] == 2


def stopped_part_way(folder):
    def stop(stage, done, total):
        if done:
            raise KeyboardInterrupt

    cafe = find_game("cafe")
    request = Request(cafe, 4, cafe.options(), games=300, bots=["novice"], suggest=False)
    with pytest.raises(KeyboardInterrupt):
        run_lab(request, folder=folder, progress=stop)
    (bookmark,) = folder.iterdir()
    return bookmark


def test_a_stopped_run_carries_on_to_the_same_report(tmp_path):
    stopped_part_way(tmp_path / "stopped")
    assert "Carrying on" not in run("lab", "cafe", "--out", tmp_path / "stopped", *QUICK[:3], 5).err
    assert "Carrying on" in run("lab", "cafe", "--out", tmp_path / "stopped", *QUICK).err
    lab(tmp_path / "whole", *QUICK)
    for name in ("report.html", "report.json"):
        assert (tmp_path / "stopped" / name).read_bytes() == (
            tmp_path / "whole" / name
        ).read_bytes()


def test_a_run_stopped_while_trying_changes_keeps_its_deals(tmp_path):
    def stop(stage, done, total):
        if stage == "screening":
            raise KeyboardInterrupt

    cafe, begun = find_game("cafe"), {}
    request = Request(cafe, 4, cafe.options(), games=60)
    with pytest.raises(KeyboardInterrupt):
        run_lab(request, folder=tmp_path, progress=stop)
    run_lab(request, folder=tmp_path, progress=lambda stage, done, _: begun.setdefault(stage, done))
    assert (begun["playing"], begun["screening"], list(tmp_path.iterdir())) == (60, 0, [])


def test_a_damaged_bookmark_costs_only_time(tmp_path):
    bookmark = stopped_part_way(tmp_path / "stopped")
    bookmark.write_bytes(bookmark.read_bytes()[:-99])
    assert lab(tmp_path / "stopped", *QUICK) == lab(tmp_path / "whole", *QUICK)


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="it sends a signal")
def test_a_killed_run_carries_on(tmp_path):
    long = ("lab", "cafe", "--out", tmp_path, "--bots", "novice", "--games", 10**8)
    for how, code, said in ((signal.SIGKILL, -9, b""), (signal.SIGINT, 130, b"Carrying on")):
        before = {path: path.read_bytes() for path in tmp_path.glob("unfinished-*")}
        with start(*long) as process:
            deadline = time.monotonic() + PATIENCE
            while before == {path: path.read_bytes() for path in tmp_path.glob("unfinished-*")}:
                assert time.monotonic() < deadline
                time.sleep(0.1)
            process.send_signal(how)
            _, err = process.communicate(timeout=PATIENCE)
        assert process.returncode == code
        assert said in err
        assert b"Traceback" not in err


@pytest.mark.slow
def test_ten_times_the_deals_hold_no_more_objects(tmp_path):
    lab(tmp_path, *QUICK)
    peaks = []
    for deals in (400, 4000):
        tracemalloc.start()
        lab(tmp_path, "--bots", "novice", "--games", deals, "--workers", 1, QUICK[-1])
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


def test_someones_own_bot_can_be_studied(tmp_path):
    report = lab(tmp_path, "--bots", f"{MY_BOT}:MyBot,random", "--games", 3)
    figures = report["arms"]["main"]["figures"]
    assert figures["kept.rabbit"]["value"] == figures["habit.bid-everything"]["value"] == 0
    assert "my_bot.py:MyBot" in page(tmp_path)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_bots_name_stays_text(tmp_path):
    (weights := tmp_path / "<b>&.npz").write_bytes(
        next(find_game("cafe").network.weights.glob("*.npz")).read_bytes()
    )
    lab(tmp_path, "--bots", weights, "--games", 2)
    assert "&lt;b&gt;&amp;.npz" in page(tmp_path)
    assert "<b>&.npz" not in page(tmp_path)


@pytest.fixture
def evening(tmp_path):
    """Five games under a house rule, one of them saved twice, and three that don't belong."""
    (folder := tmp_path / "evening").mkdir()
    for seed in range(6):
        game, bot = zoocafe.new("cafe", 3, seed, {"capacity": 3}), zoocafe.bot("random", seed)
        while game.to_move and (seed < 5 or game.move_count < 9):
            seat = game.to_move[-1]
            game.play(seat, bot.choose(game.view(seat)))
        for name in (f"{seed}.json", "0 (1).JSON")[: 1 + (seed == 0)]:
            (folder / name).write_text(json.dumps(game.to_record()))
    for case in ("zoo-leader-locks.json", "cafe-opening-clash.json"):
        (folder / case).write_bytes((CASES / case).read_bytes())
    (folder / "._0.json").write_bytes(b"\0\5")
    return folder


def test_an_evenings_records_set_the_rules_and_show_little(evening):
    for _ in range(2):  # The second time, the folder holds a report too.
        report = lab(evening, "--records", evening, *QUICK)
    people = report["arms"]["people"]
    assert (report["players"], report["options"]["capacity"], people["games"]) == (3, 3, 5)
    assert people["left_out"] == {"repeated": 1, "unfinished": 1, "other_rules": 2}
    low, high = people["figures"]["seat.0"]["interval"]
    assert (high - low > 0.4, people["flags"]) == (True, [])
    assert "A sample of 5 shows very little" in page(evening)


def test_games_on_one_deal_count_as_one_piece_of_evidence(tmp_path):
    games = tmp_path / "games.jsonl"
    run("arena", "cafe", "--bots", "novice,random,random", "--games", 30, "--records", games)
    people = lab(tmp_path, "--records", games, *QUICK)["arms"]["people"]
    assert (people["games"], people["figures"]["ties"]["deals"]) == (30, 10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--games", 0), "--games"),
        (("--sweep", "skills"), "can be swept"),
        (("--players", 5), "5"),
        (("--against", "none.toml"), "none.toml"),
        (("--bots", "lerned"), "learned"),
        (("--bots", "novice,novice,novice"), "one or two"),
        (("--bots", "novice", "--learn"), "needs a network"),
        (("--steps", 5), "add --learn"),
        (("--records", "none.json"), "none.json"),
        (("--records", CASES / "zoo-leader-locks.json"), "no finished game"),
        (("--records", MY_BOT.parent), "holds no .json"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, arguments, cause):
    assert cause in refused("lab", "cafe", "--out", tmp_path / "out", *arguments)
    assert not (tmp_path / "out").exists()


def test_records_under_other_rules_are_refused(evening):
    (rules := evening / "rules.toml").write_text('game = "cafe"\ncapacity = 6')
    arguments = ("--out", evening, "--records", evening, "--rules", rules)
    assert "leave out --rules" in refused("lab", "cafe", *arguments)


def test_a_file_is_not_a_folder(save):
    save.write_text("mine")
    assert "needs a folder" in refused("lab", "cafe", "--out", save)
    assert save.read_text() == "mine"


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("zoocafe.lab.workers._CONNECT_SECONDS", 1)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert address in refused("lab", "cafe", "--out", tmp_path, "--scheduler", address)


@pytest.mark.slow
def test_learning_trains_two_seeds_and_barred_players_and_keeps_them(tmp_path):
    learn = ("--learn", "--steps", 1, "--games", 20, "--no-suggestions")
    report = lab(tmp_path, *learn)
    assert set(report["training"]["trials"]) == {"trained.1", "trained.2"}
    figures = report["arms"]["main"]["figures"]
    assert {"retrained.never-refuse", "habit.never-refuse"} <= set(figures)
    assert "training seed 2" in page(tmp_path)
    players = [path.read_bytes() for path in sorted((tmp_path / "players").glob("trained.*"))]
    assert len(set(players)) == 2
    assert lab(tmp_path, *learn) == report
