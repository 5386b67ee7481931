"""Telling someone how to add an extra to the copy of zoocafe that they have.

zoocafe is not on PyPI, so no command here asks an index for that name.
"""

import json
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata, util
from pathlib import Path
from urllib.parse import urlsplit

from zoocafe.text.messages import Problem, printable


class MissingExtraError(Problem, ModuleNotFoundError):
    """A package of an optional extra is not installed."""


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Put this around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or extra).partition(".")[0]
        if package == "zoocafe":
            raise
        command = printable(install_command(extra))
        missing = MissingExtraError("extra.missing", extra=extra, package=package, command=command)
        missing.name = package
        raise missing from None


def install_command(extra: str) -> str:
    """A command that adds an extra with the tool that made this installation."""
    prefix = Path(sys.prefix)
    try:
        installed = metadata.distribution("zoocafe")
    except metadata.PackageNotFoundError:  # Run from a clone's `src`, with nothing installed.
        return _line(sys.executable, "-m", "pip", "install", f".[{extra}]")
    packages = _packages_of(installed, extra)
    if (prefix / "pipx_metadata.json").exists():
        return _line("pipx", "inject", prefix.name, *packages)
    if (receipt := prefix / "uv-receipt.toml").exists():
        # uv builds a tool's environment anew from this one command, so it names every extra.
        extras = ",".join(sorted({extra, *_extras_in(receipt)}))
        if source := _source_of(installed, extras):
            return _line("uv", "tool", "install", *source)
    wanted = _source_of(installed, extra) or packages
    if util.find_spec("pip") is None and (installed.read_text("INSTALLER") or "").strip() == "uv":
        return _line("uv", "pip", "install", "--python", sys.executable, *wanted)
    return _line(sys.executable, "-m", "pip", "install", *wanted)


def _packages_of(installed: metadata.Distribution, extra: str) -> list[str]:
    requirements = (requirement.partition(";") for requirement in installed.requires or ())
    return [name.strip() for name, _, when in requirements if extra in re.findall(r"\w+", when)]


def _extras_in(receipt: Path) -> list[str]:
    requirements = tomllib.loads(receipt.read_text("utf-8"))["tool"].get("requirements", [])
    return [e for r in requirements if r["name"] == "zoocafe" for e in r.get("extras", [])]


def _source_of(installed: metadata.Distribution, extras: str) -> list[str]:
    """The arguments that install from the same place again (PEP 610), if it is still there."""
    from urllib.request import url2pathname  # It brings in all of `http`.

    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    url = origin.get("url", "")
    path = Path(url2pathname(urlsplit(url).path))
    if not url or (url.startswith("file:") and not path.exists()):
        return []
    if vcs := origin.get("vcs_info"):
        revision = f"@{vcs['requested_revision']}" if "requested_revision" in vcs else ""
        return [f"zoocafe[{extras}] @ {vcs['vcs']}+{url}{revision}"]
    if not url.startswith("file:"):
        return [f"zoocafe[{extras}] @ {url}"]
    editable = origin.get("dir_info", {}).get("editable")
    return [*(["-e"] if editable else []), f"{path}[{extras}]"]


def _line(*words: str) -> str:
    """Double quotes mean the same to sh, cmd and PowerShell."""
    return " ".join(word if re.fullmatch(r"[\w./\\:-]+", word) else f'"{word}"' for word in words)
