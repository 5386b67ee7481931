"""Use an installed copy of zoocafe from outside the checkout, as its owner would.

    python .ci/check_install.py FOLDER

FOLDER is the environment that holds it, with no extras. Nothing in it may change.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WEB = ROOT / "src" / "zoocafe" / "web"
PATIENCE = 900
"""Seconds, since the first run compiles."""
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def fetch(url: str, body: object = None) -> bytes:
    data = None if body is None else json.dumps(body).encode()
    with urllib.request.urlopen(url, data, PATIENCE) as response:
        return response.read()


def wait_until_ready(site: str) -> None:
    for _ in range(PATIENCE):
        try:
            fetch(f"{site}healthz")
            return
        except urllib.error.HTTPError:
            time.sleep(1)
    sys.exit("FAILED: the server never got ready")


def check_site(site: str) -> None:
    files = [path for path in WEB.rglob("*.*") if path.suffix not in (".toml", ".ts")]
    wrong = [f for f in files if fetch(site + f.relative_to(WEB).as_posix()) != f.read_bytes()]
    expect(files and not wrong, f"the page's {len(files)} files are served {wrong or ''}")
    expect("ルール" in fetch(f"{site}api/words/ja").decode(), "its words are there in Japanese")
    wait_until_ready(site)
    for game in json.loads(fetch(f"{site}api/games"))["games"]:
        seats = ["open", "learned", "search"]
        table = json.loads(fetch(f"{site}api/tables", {"game": game, "seats": seats}))["table"]
        player = [sys.executable, ROOT / "examples" / "http_bot.py", f"{site}#/table/{table}"]
        subprocess.run(player, check=True, timeout=PATIENCE)
        record = json.loads(fetch(f"{site}api/tables/{table}/record"))
        expect(record["result"]["winners"], f"{game} is played to the end over HTTP")


def check_server(zoocafe: str) -> None:
    command = [zoocafe, "serve", "--port", "0", "--data", "テーブル data", "--no-browser"]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as server:
        try:
            site = re.search(rb"http://127.0.0.1:\d+", server.stdout.readline())
            expect(site, "the server starts")
            check_site(f"{site[0].decode()}/")
        finally:
            server.terminate()


def check_commands(python: str) -> None:
    def run(line: str, encoding: str = "utf-8", typed: str = "") -> tuple[int, str]:
        ran = subprocess.run(
            [python, "-m", "zoocafe", *line.split()],  # pipx's launcher would ignore the encoding.
            env=ENVIRONMENT | {"PYTHONIOENCODING": encoding, "LC_ALL": "C"},
            input=typed,
            capture_output=True,
            encoding=encoding,
            timeout=PATIENCE,
            check=False,
        )
        return ran.returncode, ran.stdout + ran.stderr

    for language, encoding, result in (("ja", "cp932", "最終結果"), ("en", "ascii", "Result")):
        line = f"play cafe --bots learned --save {language}.json --lang {language}"
        code, said = run(line, encoding, "1 2 3\n1\n" * 99)
        expect(code == 0 and result in said, f"a game is played in a console that takes {encoding}")
    code, said = run("site --out site")
    expect(code == 0 and Path("site/index.html").is_file(), f"it builds a site: {said.strip()}")
    code, said = run("train cafe")
    expect(code == 2 and re.search("install|inject", said), f"it names the extra: {said.strip()}")


def contents(folder: Path) -> dict[Path, int]:
    files = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path: path.lstat().st_mtime_ns for path in files if not path.is_dir()}


def main(installed: Path) -> None:
    tools = installed / ("Scripts" if os.name == "nt" else "bin")
    zoocafe = shutil.which("zoocafe", path=tools) or sys.exit(f"{tools} has no zoocafe")
    before = contents(installed)
    with tempfile.TemporaryDirectory() as elsewhere:
        os.chdir(elsewhere)
        check_server(zoocafe)
        check_commands(shutil.which("python", path=tools))
        os.chdir(ROOT)
    compiled = [*installed.rglob("*.nb[ci]")]
    expect(contents(installed) == before and not compiled, "nothing was written into it")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]).resolve())
