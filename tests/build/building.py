"""What the tests of builds share."""

import os
from pathlib import Path

import numpy as np

from tests.faults.processes import family
from tests.support.calls import refused
from tests.support.constants import CL
from tests.support.opencl import shared_cl

STORE = "kernel void k(global long *o) { *o = VALUE; }"


def value_of(source: str | bytes, options: str = "") -> int:
    """What one work-item of the kernel `k` stores through its one argument."""
    return int(shared_cl().run(source, 1, 1, np.zeros(1, np.int64), options=options)[0])


def log_of_failure(source: str | bytes, options: str = "", code: int = CL.BUILD_PROGRAM_FAILURE) -> str:
    with refused(code) as caught:
        shared_cl().build(source, options)
    return caught[0].log


def compilers() -> list[int]:
    """The processes that this one has started: the worker first, then its jobs."""
    return family(os.getpid())[1:]


def status_of(pid: int) -> dict[str, str]:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return {name: value.strip() for name, _, value in (line.partition(":") for line in lines)}
