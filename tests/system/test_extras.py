"""The command for a missing extra fits the way that zoocafe was installed."""

import json
import sys
from importlib import metadata

import pytest

from zoocafe.system import extras
from zoocafe.text.messages import Problem, Speaker

METADATA = """Name: zoocafe
Requires-Dist: numba>=0.68
Requires-Dist: jax>=0.10; extra == 'train'
Requires-Dist: optax>=0.2.6; extra == 'train'
Requires-Dist: optuna>=4.0; extra == 'tune'
"""
RECEIPT = '[tool]\nrequirements = [{ name = "zoocafe", extras = ["cluster"] }]'
GIT = {"url": "https://example.org/z", "vcs_info": {"vcs": "git", "requested_revision": "main"}}


@pytest.fixture
def command_after(tmp_path, monkeypatch):
    def pretend(origin, marker="pyvenv.cfg", installer="pip"):
        prefix = tmp_path / "zoocafe"
        info = prefix / "zoocafe-1.dist-info"
        info.mkdir(parents=True)
        (prefix / marker).write_text(RECEIPT)
        (info / "METADATA").write_text(METADATA)
        (info / "INSTALLER").write_text(installer)
        (info / "direct_url.json").write_text(json.dumps(origin))
        monkeypatch.setattr(sys, "prefix", str(prefix))
        monkeypatch.setattr(sys, "executable", "PYTHON")
        monkeypatch.setattr(metadata, "distribution", lambda _: metadata.PathDistribution(info))
        monkeypatch.setattr(extras.util, "find_spec", lambda _: None)
        return extras.install_command("train")

    return pretend


def test_an_editable_clone(command_after, tmp_path):
    clone = tmp_path / "私の clone"
    clone.mkdir()
    origin = {"url": clone.as_uri(), "dir_info": {"editable": True}}
    assert command_after(origin) == f'PYTHON -m pip install -e "{clone}[train]"'


def test_a_wheel_that_has_since_been_deleted(command_after, tmp_path):
    origin = {"url": (tmp_path / "gone.whl").as_uri(), "archive_info": {}}
    assert command_after(origin) == 'PYTHON -m pip install "jax>=0.10" "optax>=0.2.6"'


@pytest.mark.parametrize(
    ("marker", "installer", "command"),
    [
        ("pyvenv.cfg", "pip", 'PYTHON -m pip install "zoocafe[train] @ URL"'),
        ("pyvenv.cfg", "uv", 'uv pip install --python PYTHON "zoocafe[train] @ URL"'),
        ("uv-receipt.toml", "uv", 'uv tool install "zoocafe[cluster,train] @ URL"'),
        ("pipx_metadata.json", "pip", 'pipx inject zoocafe "jax>=0.10" "optax>=0.2.6"'),
    ],
)
def test_each_tool(command_after, marker, installer, command):
    url = "git+https://example.org/z@main"
    assert command_after(GIT, marker, installer) == command.replace("URL", url)


def test_a_missing_package_is_both_an_import_error_and_a_problem():
    with pytest.raises(ModuleNotFoundError) as missing, extras.needing("train"):
        import nonesuch.part  # noqa: F401
    assert isinstance(missing.value, Problem)
    assert "“train” extra (nonesuch isn’t installed)" in str(missing.value)
    assert extras.install_command("train") in Speaker("ja").say(missing.value.message)
