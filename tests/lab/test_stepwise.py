"""A run whose pieces are done by others, in any order, as in a browser."""

import pickle

from zoocafe.engine.definition import GAMES
from zoocafe.lab import run
from zoocafe.lab.request import Request
from zoocafe.lab.stepwise import Backlog, StepwiseRun


def copied(value):
    return pickle.loads(pickle.dumps(value))


def test_it_gives_the_report_that_threads_give(monkeypatch):
    monkeypatch.setattr(run, "run_size", lambda game, arm: 8)
    request = Request(GAMES["cafe"], 3, GAMES["cafe"].options.read(None), games=20, sweep="bidding")
    stepwise, backlogs = StepwiseRun(request), []
    while isinstance(step := stepwise.advance(), Backlog):
        backlogs.append(step)
        last = step.first_deals[-1]
        stepwise.add(last, copied(copied(step.job).work(last)))
    assert [each.first_deals for each in backlogs[:3]] == [[0, 8, 16], [0, 8], [0]]
    assert backlogs[0].progress == ("playing", 0, 20)
    assert step.to_dict() == run.run_lab(request, workers=2).to_dict()
