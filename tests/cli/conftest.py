import pytest

from zoocafe.cli.play import saves


@pytest.fixture(autouse=True)
def _plain_english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("COLUMNS", "80")


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    """No test saves into the real data folder. Those with a process of their own use --save."""
    monkeypatch.setattr(saves, "_folder", lambda name: tmp_path / "data" / name)
    return tmp_path / "data"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "my game.json"
