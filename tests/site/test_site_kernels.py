"""The build finds every kernel that a site calls. tests/web compares them with the native ones."""

import subprocess
import sys

# In a new process, since a kernel asks for its code only once.
LIST_UNREACHED = """
import gc, importlib, pkgutil
import zoocafe
from zoocafe.kernel import jit
from zoocafe.site.kernel_calls import use_lab, use_play

reached = set()
jit.backend = lambda function, args: reached.add(function) or function
use_play(), use_lab()
for part in ("api", "tables", "games", "lab", "printing", "coach", "bots", "formats", "engine"):
    package = importlib.import_module(f"zoocafe.{part}")
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        if "tuning" not in module.name:  # That is only for the command line.
            importlib.import_module(module.name)
kernels = {kernel._function for kernel in gc.get_objects() if type(kernel) is jit.Kernel}
print(len(reached), *(f"{each.__module__}.{each.__name__}" for each in kernels - reached))
"""
NEVER_CALLED_ON_A_SITE = {
    "zoocafe.simulation.matches._play_games",
    "zoocafe.bots.builtin._evaluate",
    "zoocafe.engine.observing._observe",
    "zoocafe.engine.sampling._imagine",
    "zoocafe.engine.stepping._list_picks",
    "zoocafe.engine.stepping._add_pick",
    "zoocafe.engine.stepping._make_written",
}


def test_every_kernel_that_a_site_imports_is_built_as_webassembly():
    count, *unreached = subprocess.check_output([sys.executable, "-c", LIST_UNREACHED]).split()
    assert int(count) > 8
    missing = {name.decode() for name in unreached} - NEVER_CALLED_ON_A_SITE
    assert not missing, (
        f"{missing} would be missing from the site. Reach each from site/kernel_calls.py, or "
        "list it in NEVER_CALLED_ON_A_SITE."
    )
