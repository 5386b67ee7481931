"""A real Dask scheduler and two workers, each a process of this test's own on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from zoocafe.engine.definition import find_game
from zoocafe.lab.request import Request
from zoocafe.lab.run import run_lab
from zoocafe.text.messages import Problem

pytestmark = pytest.mark.slow
PATIENCE = 120
CAFE = find_game("cafe")
REQUEST = Request(CAFE, 4, CAFE.options(), games=1000)


@pytest.fixture
def cluster(tmp_path):
    import distributed

    with ExitStack() as stack:

        def dask(*arguments):
            command = [sys.executable, "-m", "dask", *arguments, "--host", "127.0.0.1"]
            command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        note = tmp_path / "scheduler.json"
        scheduler = dask("scheduler", "--port", "0", "--scheduler-file", note)
        deadline = time.monotonic() + PATIENCE
        while not (note.exists() and note.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        address = json.loads(note.read_text())["address"]
        workers = [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, PATIENCE)
        yield address, scheduler, workers


def killing(process):
    """A progress report that kills a process once the first results are in."""
    killed_at = []

    def progress(stage, done, total):
        if done and not killed_at:
            process.kill()
            killed_at.append(done)

    return progress, killed_at


def test_a_cluster_gives_the_same_figures_though_a_worker_dies(cluster, tmp_path):
    address, scheduler, workers = cluster
    alone = run_lab(REQUEST).to_dict()
    progress, killed_at = killing(workers[0])
    assert run_lab(REQUEST, scheduler=address, progress=progress).to_dict() == alone
    assert killed_at[0] < REQUEST.games / 2

    progress, _ = killing(scheduler)
    with pytest.raises(Problem, match="stopped answering"):
        run_lab(REQUEST, scheduler=address, folder=tmp_path / "out", progress=progress)
    starts = []
    resumed = run_lab(REQUEST, folder=tmp_path / "out", progress=lambda _, n, __: starts.append(n))
    assert starts[0] > 0
    assert resumed.to_dict() == alone
