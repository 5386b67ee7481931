"""How many cores zoocafe may use, and its default port."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

DEFAULT_PORT = 8642

_CGROUPS, _OWN_CGROUPS = Path("/sys/fs/cgroup"), Path("/proc/self/cgroup")
# The files that hold a CPU quota and its period, by controller: cgroup v2, and then v1.
_QUOTA_FILES = {"": ["cpu.max"], "cpu": ["cpu.cfs_quota_us", "cpu.cfs_period_us"]}


def available_cores() -> int:
    """The cores that this process may keep busy, which in a container can be few of them."""
    affinity = getattr(os, "sched_getaffinity", None)
    return min([len(affinity(0)) if affinity else os.cpu_count() or 1, *_quotas()])


def _quotas() -> Iterator[int]:
    """Linux's CPU quotas, in cores, for this process's cgroup and those above it."""
    with suppress(OSError):
        for line in _OWN_CGROUPS.read_bytes().splitlines():
            _, controllers, name = os.fsdecode(line).split(":", 2)
            group = Path(name.lstrip("/"))
            for controller in _QUOTA_FILES.keys() & controllers.split(","):
                for folder in (group, *group.parents):
                    yield from _quota(_CGROUPS / controller / folder, _QUOTA_FILES[controller])


def _quota(folder: Path, names: list[str]) -> Iterator[int]:
    with suppress(OSError):
        quota, period = (word for name in names for word in (folder / name).read_bytes().split())
        if quota.isdigit():  # No quota is "max" or "-1".
            yield math.ceil(int(quota) / int(period))
