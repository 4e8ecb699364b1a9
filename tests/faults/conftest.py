"""Runs each test here that asks for no fixture in a process of its own, with an empty home and a cold cache.

A test passes only if that process also stays under the memory cap and exits cleanly.
"""

import tempfile
import time
from pathlib import Path

import pytest

from tests.faults.outcomes import home
from tests.faults.processes import family, resident_mib
from tests.support.child import Child

MEMORY_CAP_MIB = 4096


def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> bool | None:
    if pyfuncitem.function.__code__.co_argcount:
        return None
    with tempfile.TemporaryDirectory(prefix="keel-faults-") as scratch:
        with Child(home(Path(scratch, "home")), cwd=Path(scratch)) as child:
            child.start(pyfuncitem.function)
            deadline = time.monotonic() + child.timeout
            while not child.finished(0.1):
                assert time.monotonic() < deadline, f"hung\n{child.output()}"
                assert sum(map(resident_mib, family(child.pid))) < MEMORY_CAP_MIB
            child.result()
    return True
