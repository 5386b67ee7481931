import logging

import pytest
from server_harness import Site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One server with the default limits, for the tests that leave it as they found it."""
    shared = Site(tmp_path_factory.mktemp("site"))
    yield shared
    shared.stop()


@pytest.fixture
def new_site(tmp_path):
    """Starts a server of the test's own."""
    started = []

    def start(folder=tmp_path / "data", **settings):
        started.append(Site(folder, **settings))
        return started[-1]

    yield start
    for own in started:
        own.stop()


@pytest.fixture(autouse=True)
def no_surprises(caplog):
    """A socket or a background task can fail with no 500 to show for it, but not unlogged."""
    yield
    crashes = [r for r in caplog.get_records("call") if r.exc_info and r.levelno >= logging.ERROR]
    assert not crashes, logging.Formatter().format(crashes[0])
