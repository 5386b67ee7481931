"""The site's WebAssembly does just what the native kernels do."""

import json
import subprocess
import sys

import kernel_trial
import pytest
from site_python import SitePython

from zoocafe.site import kernel_calls


@pytest.mark.slow
def test_every_kernel_and_every_record_is_the_native_one(site, new_page):
    # In a new process, since a kernel asks for its code only once.
    native = json.loads(subprocess.check_output([sys.executable, kernel_trial.__file__]))
    python = SitePython(new_page(), site.url, kernel_calls, kernel_trial)
    found = python.evaluate("kernel_trial.everything()")
    assert found["error"] == "a replay was given an illegal move"
    assert all(isinstance(checksum, int) for checksum in found["lab"])
    assert len(found["kernels"]) > 16
    for part in native:
        assert found[part] == native[part], part
