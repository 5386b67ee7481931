"""Set zoocafe up in .venv, if need be, and run it. All that this needs is Python 3.11 or later.

python run.py [ARGUMENTS]    the zoocafe command; with no arguments, the browser table
python run.py test [...]     the tests; further arguments go to pytest
python run.py test-slow      the tests that those leave out
python run.py lint           Ruff, mypy and import-linter
python run.py bench NAME     benchmarks/NAME.py
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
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
    if stamp.exists() and stamp.read_text() == digest:
        return
    print("Setting up zoocafe. This takes a minute or two, once.", file=sys.stderr, flush=True)
    has_pip = any(TOOLS.glob("pip*"))
    if not has_pip and subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    project = f".[{extras}]" if extras else "."
    install = [PYTHON, "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", project]
    if subprocess.call(install, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The packages could not be installed. Check the connection, and run this again.")
    stamp.write_text(digest)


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
    if task == "test":
        become(
            PYTHON, "-m", "pytest", "-n", "2", "--dist", "worksteal", "-m", "not slow", *arguments
        )
    elif task == "test-slow":
        become(PYTHON, "-m", "pytest", "-m", "slow", *arguments)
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
