"""The computer that zoocafe runs on."""

import os

DEFAULT_PORT = 8642


def available_cores() -> int:
    """The cores that this process may run on, which in a container can be few of the machine's."""
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
