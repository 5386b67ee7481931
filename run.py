"""Set zoocafe up in .venv, if need be, and run it. All that this needs is Python 3.11 or later.

python run.py [ARGUMENTS]    the zoocafe command; with no arguments, the browser table
python run.py test [...]     the tests; further arguments go to pytest
python run.py test-slow      the tests that those leave out
python run.py lint           Ruff, mypy and import-linter
python run.py bench NAME     benchmarks/NAME.py
"""

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
# Building Numba from source takes a matching LLVM, and would fail only after minutes.
PIP_OPTIONS = ("--quiet", "--only-binary=numba,llvmlite", "-c", "constraints.txt")
PIP_INSTALL = (PYTHON, "-m", "pip", "install", *PIP_OPTIONS)
FEATURES = "train,tune,cluster,pettingzoo,openspiel"
EXTRAS = {
    "test": "test,pettingzoo",
    "test-slow": f"test,{FEATURES}",
    "lint": f"lint,{FEATURES}",
    "bench": "test,train,openspiel",
    "train": "train",
    "tune": "tune",
}
LINTERS = (("ruff", "check"), ("ruff", "format", "--check"), ("mypy",), ("lint-imports",))


def set_up(extras: str) -> None:
    """Install the pinned packages, unless these very pins are installed already."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted + os.fsencode(ROOT) + extras.encode()).hexdigest()
    stamp = VENV / f"ready-{extras or 'play'}"
    respell_source_path()
    usable = venv_is_usable()
    if usable and stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up zoocafe. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not usable and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    install = [*PIP_INSTALL, "-e", f".[{extras}]" if extras else "."]
    failed = subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    respell_source_path()
    if failed:
        sys.exit(why_pip_failed())
    stamp.write_text(digest)


def venv_is_usable() -> bool:
    """False if .venv is missing or half made, or its Python has gone or become another version."""
    try:
        settings = (VENV / "pyvenv.cfg").read_text("utf-8", "replace")
        its_python = describe(PYTHON)
    except (OSError, subprocess.CalledProcessError):
        return False
    made_for = re.search(r"^version\w* = (\d+\.\d+)", settings, re.MULTILINE)
    if not made_for or not its_python.startswith(f"{made_for[1]}."):
        return False
    if any(VENV.glob("ready-*")):
        return True
    # After a failed first try, someone may be trying again with a Python that suits better.
    return any(TOOLS.glob("pip*")) and its_python == describe(sys.executable)


def describe(python: str) -> str:
    """A Python's version and build."""
    command = [python, "-I", "-S", "-c", "import sys; print(sys.version)"]
    return subprocess.check_output(command, stderr=subprocess.DEVNULL, text=True)


def respell_source_path() -> None:
    """pip notes where src is in UTF-8, but Python 3.11 reads that note in the locale's encoding.

    A relative path is plain ASCII, whatever this folder is called.
    """
    packages = "Lib/site-packages" if os.name == "nt" else "lib/*/site-packages"
    for note in VENV.glob(f"{packages}/*zoocafe*.pth"):
        if not note.read_bytes().isascii():
            note.write_text(os.path.relpath(ROOT / "src", note.parent) + "\n", "ascii")


def why_pip_failed() -> str:
    trial = [*PIP_INSTALL, "--dry-run", "--ignore-installed", "--no-deps", "--retries=1"]
    # segno is pure Python, so every system can have it.
    if subprocess.run([*trial, "segno"], cwd=ROOT, capture_output=True).returncode:
        return "The packages could not be fetched. Check the connection, and run this again."
    return "The packages could not be installed. The messages above say why."


def become(*command: str) -> None:
    """Hand over to a command, which alone answers Ctrl-C."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("zoocafe needs Python 3.11 or later.")
    task, *arguments = sys.argv[1:] or [""]
    set_up(EXTRAS.get(task, ""))
    if task in ("test", "test-slow", "lint", "bench"):
        os.chdir(ROOT)
    if task in ("test", "test-slow"):
        chosen = "not slow" if task == "test" else "slow"
        become(PYTHON, "-m", "pytest", "-n", "2", "--dist", "worksteal", "-m", chosen, *arguments)
    elif task == "lint":
        failures = [subprocess.call([str(TOOLS / tool), *rest]) for tool, *rest in LINTERS]
        sys.exit(any(failures))
    elif task == "bench":
        names = sorted(path.stem for path in ROOT.glob("benchmarks/*.py"))
        if not arguments or arguments[0] not in names:
            sys.exit("Name a benchmark: " + ", ".join(names))
        become(PYTHON, f"benchmarks/{arguments[0]}.py", *arguments[1:])
    else:
        become(PYTHON, "-m", "zoocafe", *sys.argv[1:])


if __name__ == "__main__":
    main()
