"""Fetching pinned packages with npm and pip, so that each uses the registry that it is set to."""

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from zoocafe.site.archives import Files, cached, matches, sha256, unzipped
from zoocafe.text.messages import Problem, printable

NPM = {
    "pyodide": ("314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"),
    "xz-decompress": ("0.2.3", "b590b7ea774bd82e812d74c572d6c9fcd4abef4da752c974e8d335439f63e69c"),
}
"""Each package's version, and the SHA-256 of its tarball."""
_WHEELS = Path(__file__).with_name("wheels.txt")
# MarkupSafe has no wheel for Pyodide, but any of its wheels works without the compiled part.
_FOR_PYODIDE = (
    "--python-version=3.14",
    "--platform=pyemscripten_2026_0_wasm32",
    "--platform=manylinux2014_x86_64",
)
_LINES_QUOTED = 6


def run(command: list[str], failure: str, **values: str) -> None:
    """Run a tool. If it fails, the problem named `failure` quotes its last words."""
    ran = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if ran.returncode:
        lines = ran.stderr.decode(errors="replace").strip().splitlines()[-_LINES_QUOTED:]
        raise Problem(failure, why="\n".join(f"  {printable(line)}" for line in lines), **values)


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise Problem("cli.site.no_node", program=name)


def npm_package(name: str) -> Files:
    version, checksum = NPM[name]
    pin = f"{name}@{version}"

    def fetch() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            command = [program("npm"), "pack", pin, "--pack-destination", folder]
            run([*command, "--loglevel=error"], "cli.site.not_fetched", package=pin, tool="npm")
            tarball = next(Path(folder).iterdir()).read_bytes()
        if sha256(tarball) != checksum:
            raise Problem("cli.site.wrong_hash", package=pin)
        return tarball

    with tarfile.open(fileobj=io.BytesIO(cached(f"{pin} {checksum}".encode(), fetch))) as archive:
        members = ((member.name, archive.extractfile(member)) for member in archive)
        return {path.removeprefix("package/"): file.read() for path, file in members if file}


def wheel(name: str) -> Files:
    """Less any machine code that is not WebAssembly."""
    lines = _WHEELS.read_text("utf-8").splitlines()
    requirement = next(line for line in lines if line.startswith(f"{name}=="))

    def fetch() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            (wanted := Path(folder, "wanted.txt")).write_text(requirement, "utf-8")
            command = [sys.executable, "-m", "pip", "download", "--quiet"]
            command += ["--no-deps", "--only-binary=:all:", "--require-hashes", *_FOR_PYODIDE]
            command += ["--disable-pip-version-check", "-r", str(wanted), "-d", folder]
            run(command, "cli.site.not_fetched", package=requirement.split()[0], tool="pip")
            return next(Path(folder).glob("*.whl")).read_bytes()

    files = unzipped(cached(requirement.encode(), fetch))
    return {path: content for path, content in files.items() if not matches(path, "*-linux-*.so")}
