"""What /proc tells of a process and its descendants."""

import contextlib
import os
from pathlib import Path


def family(pid: int) -> list[int]:
    """A process and its living descendants."""
    found = [pid]
    for member in found:
        with contextlib.suppress(OSError):  # It has just exited.
            for listing in Path(f"/proc/{member}/task").glob("*/children"):
                found += map(int, listing.read_text().split())
    return found


def resident_mib(pid: int) -> float:
    try:
        return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
    except OSError:
        return 0
