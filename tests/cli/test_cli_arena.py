import json
import signal
import sys
import time

import pytest
from shell import PATIENCE, refused, run, start

both_games = pytest.mark.parametrize("game", ["zoo", "cafe"])


def standings(*arguments):
    ran = run("arena", *arguments, "--json")
    assert ran.code == 0, ran
    return json.loads(ran.out)


@both_games
def test_one_seed_gives_one_result_for_any_number_of_workers(game):
    match = [game, "--bots", "search:9,novice,random,random", "--games", 125]
    results = [standings(*match, "--seed", 7, "--workers", workers) for workers in (1, 2, 7)]
    assert results[0] == results[1] == results[2] != standings(*match, "--seed", 8)


def test_the_json_has_an_entry_for_each_bot_in_the_order_given():
    result = standings(
        "ZOO", "--bots", " Random，novice、random ", "--games", "１,001", "--seed", -1
    )
    assert list(result) == ["games", "bots"]
    assert result["games"] == 1001
    assert [bot["name"] for bot in result["bots"]] == ["random", "novice", "random"]
    assert sum(bot["win_share"] for bot in result["bots"]) == pytest.approx(1)
    for bot in result["bots"]:
        assert list(bot) == ["name", "win_share", "interval", "mean_score"]
        assert bot["interval"][0] < bot["win_share"] < bot["interval"][1]


@pytest.mark.parametrize(("flags", "seats"), [([], 4), (["--players", 3], 3)])
def test_one_name_fills_every_seat(flags, seats):
    assert len(standings("cafe", "--bots", "random", "--games", 1, *flags)["bots"]) == seats


def test_a_seed_that_was_picked_is_told_so_that_the_run_can_be_repeated():
    match = ["arena", "zoo", "--bots", "random", "--games", 50]
    first = run(*match)
    seed = first.err.partition("--seed ")[2].split()[0]
    assert run(*match, "--seed", seed).out == first.out


def test_the_table_says_who_is_clearly_ahead():
    ran = run("arena", "zoo", "--bots", "novice,random,random", "--seed", 1)
    rows = [line for line in ran.out.splitlines() if line.startswith(("novice", "random"))]
    assert ["above a fair share" in row for row in rows] == [True, False, False]
    assert "1,000 / 1,000" in ran.err


@pytest.mark.parametrize(("game", "rule"), [("zoo", "enclosures"), ("cafe", "capacity")])
def test_the_records_replay_to_the_scores_that_were_tallied(tmp_path, game, rule):
    rules, path = tmp_path / "rules.toml", tmp_path / "games.jsonl"
    rules.write_text(f"game = {game}\n{rule} = 2")
    match = [game, "--bots", "novice,random,random", "--games", 31, "--seed", 2, "--rules", rules]
    result = standings(*match, "--records", path)
    records = [json.loads(line) for line in path.read_bytes().splitlines()]
    replayed = [json.loads(line) for line in run("replay", path, "--json").out.splitlines()]
    scores = [
        r["scores"][g["names"].index("novice")] for g, r in zip(records, replayed, strict=True)
    ]
    assert [record["options"][rule] for record in records] == [2] * 31
    assert result["bots"][0]["mean_score"] == pytest.approx(sum(scores) / 31)
    assert result == standings(*match)


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--bots", "serch"], "did you mean “search”?"),
        (["--bots", "random,,random"], "there is no bot called “”"),
        (["--bots", "search:0"], "from 1 to 1,000,000"),
        (["--bots", "random,novice"], "names 2 bots, but the table needs 3 or 4"),
        (["--bots", "random,novice,search", "--players", 4], "the table needs 4"),
        (["--players", 5], "players must be one of 3, 4"),
        (["--games", 0], "--games: must be at least 1"),
        (["--games", 10**9 + 1], "--games: must be at most 1,000,000,000"),
        (["--workers", 257], "--workers: must be at most 256"),
        (["--seed", "1.5"], "--seed: must be a whole number"),
        (["--rules", "missing.toml"], "missing.toml: no such file"),
    ],
)
def test_bad_arguments_leave_an_old_file_of_records_alone(tmp_path, flags, why):
    path = tmp_path / "games.jsonl"
    path.write_text("precious")
    assert why in refused("arena", "zoo", "--bots", "random", "--records", path, *flags)
    assert path.read_text() == "precious"


def test_each_file_that_records_replace_is_kept_and_named(tmp_path):
    path = tmp_path / "games.jsonl"
    match = ["arena", "cafe", "--bots", "random", "--games", 2, "--records", path]
    assert "kept" not in run(*match).err
    for kept in (tmp_path / "games.jsonl.bak", tmp_path / "games.jsonl.bak2"):
        path.write_text(kept.name)
        assert f"kept as {kept}\n" in run(*match).err
        assert len(path.read_text().splitlines()) == 2
    assert [old.read_text() == old.name for old in tmp_path.glob("*.bak*")] == [True, True]


def test_a_path_for_records_is_checked_before_playing(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("game = zoo")
    endless = ["arena", "zoo", "--bots", "search", "--games", 10**9, "--rules", rules]
    assert "no such file or folder" in refused(*endless, "--records", tmp_path / "no" / "file")
    assert "would overwrite the rules file" in refused(*endless, "--records", rules)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("bots", ["random", "search:1000000"])
def test_ctrl_c_stops_even_a_slow_game_and_leaves_whole_records(tmp_path, bots):
    path = tmp_path / "games.jsonl"
    arguments = ["zoo", "--bots", bots, "--games", 10**9, "--records", path, "--workers", 1]
    with start("arena", *arguments) as process:
        try:
            assert b"seed" in process.stderr.readline()
            deadline = time.monotonic() + PATIENCE
            while bots == "random" and not path.stat().st_size and time.monotonic() < deadline:
                time.sleep(0.02)
            process.send_signal(signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert (process.returncode, out) == (130, b"")
    assert b"Traceback" not in err
    assert bots != "random" or run("replay", path, "--json").code == 0


def test_a_round_robin_plays_every_pair_both_ways_and_ranks_the_bots(tmp_path):
    path = tmp_path / "games.jsonl"
    flags = ["cafe", "--round-robin", "--bots", "random,search:40,search:2", "--players", 3]
    flags += ["--games", 90, "--seed", 1]
    result = standings(*flags, "--records", path)
    assert result == standings(*flags, "--workers", 3)
    assert result["games"] == len(path.read_bytes().splitlines()) == 6 * 90
    assert len({(match["name"], match["against"]) for match in result["matches"]}) == 6
    weak, strong, _ = result["bots"]
    assert weak["interval"][1] < strong["interval"][0] < strong["rating"]
    assert sum(bot["rating"] for bot in result["bots"]) == pytest.approx(0, abs=1e-6)
    assert run("arena", *flags).out.splitlines()[3].startswith("search:40")


@pytest.mark.parametrize(
    ("bots", "why"),
    [
        ("novice", "from 2 to 32 bots"),
        ("novice,Novice", "given twice"),
        ("novice,x", "no bot called"),
    ],
)
def test_a_round_robin_needs_different_bots(bots, why):
    assert why in refused("arena", "zoo", "--round-robin", "--bots", bots)
