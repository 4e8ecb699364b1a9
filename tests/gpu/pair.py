"""One context with the CPU and a GPU."""

import copy
import ctypes as C
import re
from typing import Any

from tests.support.calls import Handle, call, create, handles
from tests.support.child import Child
from tests.support.constants import CL
from tests.support.opencl import Cl

COUNTS = "launches", "graph launches", "waits", "streams"


def pair() -> tuple[Cl, Cl]:
    """The CPU and the GPU, each with a queue of its own."""
    cpu = Cl(listen=True)
    gpu = copy.copy(cpu)
    gpu.device = Handle()
    call("clGetDeviceIDs", cpu.platform, CL.DEVICE_TYPE_GPU, 1, C.byref(gpu.device), None)
    context = create("clCreateContext", None, *handles([cpu.device, gpu.device]), cpu.notify, None)
    for side in cpu, gpu:
        side.context = context
        side.queue = side.new_queue()
    return cpu, gpu


def simulator() -> Any:
    return C.CDLL("libcuda.so.1")


def count(what: str) -> int:
    """Of the simulated driver's calls so far."""
    return int(simulator().simulated_count(COUNTS.index(what)))


def moves(child: Child) -> list[tuple[str, int]]:
    """Where each move between the devices went, `up` to the GPU or `down`, and its bytes."""
    found = re.findall(r"moving (\d+) bytes from (.*) to ", child.output())
    return [("down" if re.search("NVIDIA|GPU", source) else "up", int(size)) for size, source in found]
