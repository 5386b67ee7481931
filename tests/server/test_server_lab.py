"""Lab runs: who may start one, and that each is a process which can be stopped."""

import time
from types import SimpleNamespace

import psutil
import pytest
from server_harness import FIRST_COMPILE_SECONDS, refusal, until

from zoocafe.server.workers import lab_runs

ENDLESS = {"game": "cafe", "players": 3, "games": 100_000}
PROXIED = {"x-forwarded-for": "203.0.113.7"}
ANOTHER = {"x-forwarded-for": "203.0.113.8"}


def start(site, asked=ENDLESS, **more):
    answer = site.http.post("api/lab", json=asked, **more)
    assert answer.status_code == 200, answer.text
    return f"api/lab/{answer.json()['run']}"


def process_of(run):
    mine = psutil.Process().children()
    return next((p for p in mine if run.rpartition("/")[2] in " ".join(p.cmdline())), None)


def ending_of(site, run):
    def ended():
        standing = site.http.get(run).json()
        return standing["status"] != "running" and standing

    return until(ended, FIRST_COMPILE_SECONDS)


def test_a_server_open_to_others_runs_the_lab_only_when_allowed(site, new_site, tmp_path):
    public = new_site(public_url="https://example.org/", ready=False)
    for closed, headers in ((public, {}), (site, PROXIED)):
        assert not closed.http.get("api/workshop", headers=headers).json()["lab"]
        assert refusal(closed.http.post("api/lab", json=ENDLESS, headers=headers)) == (
            403,
            "lab.off",
        )
    allowed = new_site(tmp_path / "b", public_url="https://example.org/", allow_lab=True)
    run = start(allowed, headers=PROXIED)
    allowed.stop()
    assert process_of(run) is None


def test_tables_play_on_during_a_run_until_it_is_cancelled(site):
    run = start(site)
    child = until(lambda: process_of(run))
    until(lambda: child.nice() == 19 or psutil.WINDOWS)
    assert refusal(site.http.post("api/lab", json=ENDLESS)) == (409, "lab.busy")
    assert site.table("cafe", ("open", "novice", "novice")).play_to_the_end()
    assert site.http.get(run).json()["status"] == "running"

    assert site.http.delete(run).json()["status"] == "stopped"
    assert not child.is_running()
    assert refusal(site.http.get(f"{run}/report")) == (409, "lab.no_report")


def test_a_run_that_dies_says_so_and_frees_the_lab(site, monkeypatch):
    monkeypatch.setattr(lab_runs, "KEPT_RUNS", 1)
    run = start(site)
    until(lambda: process_of(run)).kill()
    ending = ending_of(site, run)
    assert (ending["status"], ending["message"]["key"]) == ("failed", "server.lab.crashed")
    site.http.delete(start(site))
    assert refusal(site.http.get(run)) == (404, "lab.no_run")


def test_one_address_can_keep_neither_the_lab_nor_all_its_runs(new_site, monkeypatch):
    site, minutes = new_site(allow_lab=True), [0]
    clock = SimpleNamespace(monotonic=lambda: time.monotonic() + minutes[0] * 60)
    monkeypatch.setattr(lab_runs, "time", clock)
    monkeypatch.setattr(lab_runs, "KEPT_RUNS", 2)
    site.http.delete(kept := start(site, headers=ANOTHER))
    first = start(site, headers=PROXIED)
    minutes[0] = 20
    site.http.delete(first)
    second = start(site, headers=PROXIED)
    assert [site.http.get(run).status_code for run in (kept, first)] == [200, 404]
    assert refusal(site.http.post("api/lab", json=ENDLESS, headers=ANOTHER)) == (409, "lab.busy")
    minutes[0] = 31
    assert refusal(site.http.post("api/lab", json=ENDLESS, headers=PROXIED)) == (409, "lab.busy")
    start(site, headers=ANOTHER)
    assert ending_of(site, second)["message"]["key"] == "server.limit.lab_minutes"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"players": 5}, "5"),
        ({"games": 100_001}, "100000"),
        ({"options": {"capacity": 9}}, "capacity"),
        ({"against": {"skills": "startr"}}, "did you mean “starter”"),
    ],
)
def test_a_bad_request_starts_nothing(site, change, said):
    answer = site.http.post("api/lab", json=ENDLESS | change)
    assert answer.status_code == 422
    assert said in answer.json()["reason"]


@pytest.mark.slow
def test_a_report_is_in_both_languages_and_outlasts_the_server(new_site):
    site = new_site()
    run = start(site, {"game": "zoo", "players": 3, "options": {"rounds": 1}, "games": 20})
    assert ending_of(site, run)["status"] == "done"
    site.restart()
    for language in ("en", "ja"):
        report = site.http.get(f"{run}/report", params={"lang": language})
        assert f'<html lang="{language}"' in report.text
        assert "script-src 'none'" in report.headers["content-security-policy"]
