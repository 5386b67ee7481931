"""run.py's care of `.venv`, in a folder of the test's own. Nothing is installed."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest


@pytest.fixture
def script(tmp_path):
    (root := tmp_path / "動物園").mkdir()
    path = shutil.copy(Path(__file__).parents[1] / "run.py", root)
    spec = importlib.util.spec_from_file_location("run", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", module.VENV], check=True)
    (module.VENV / "ready-play").touch()
    return module


def test_a_venv_whose_python_has_gone_is_not_used(script):
    assert script.venv_is_usable()
    for python in script.TOOLS.glob("python*"):
        python.unlink()
    assert not script.venv_is_usable()


def test_a_venv_whose_python_has_become_another_version_is_not_used(script):
    settings = script.VENV / "pyvenv.cfg"
    settings.write_bytes(settings.read_bytes().replace(b"version = 3.", b"version = 3.9"))
    assert not script.venv_is_usable()


def test_the_source_is_found_whatever_the_locales_encoding(script):
    (source := script.ROOT / "src").mkdir()
    (source / "marker.py").touch()
    (packages,) = script.VENV.glob("[Ll]ib/**/site-packages")
    (note := packages / "_editable_impl_zoocafe.pth").write_text(str(source), "utf-8")
    script.respell_source_path()
    assert note.read_bytes().isascii()
    subprocess.run([script.PYTHON, "-c", "import marker"], check=True)


@pytest.mark.parametrize(
    ("missing", "why"),
    [({"segno", "numba"}, "connection"), ({"numba"}, "above say why")],
)
def test_a_failed_install_blames_the_right_thing(script, monkeypatch, missing, why):
    def pip(command, **_):
        return SimpleNamespace(returncode=len(missing.intersection(command)))

    monkeypatch.setattr(script, "subprocess", SimpleNamespace(run=pip))
    assert why in script.why_pip_failed()
